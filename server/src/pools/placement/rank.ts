/** From what was read of each pool to their order, with reasons. Nothing here contacts anything. */
import { UserError } from "../../text/errors";
import { count } from "../../text/wording";
import { sentences } from "../explain/finding";
import { sum } from "../model/group";
import { measureRoom, type PoolAds, type Room } from "./room";
import { costOf, describeRoute, type Route, type RouteKind } from "./route";
import type { Batch } from "./work";

/** Best first. A pool that was not read may yet be of use, and one that no job fits is not. */
const OUTLOOKS = ["now", "partly", "later", "unknown", "never"] as const;
export type Outlook = (typeof OUTLOOKS)[number];

/** What was read of one pool. */
export interface Prospect {
  readonly pool: string;
  /** The jobs as they would arrive there. */
  readonly batches: readonly Batch[];
  /** Absent if its slots could not be read. */
  readonly ads?: PoolAds;
  /** What could not be read, and why. */
  readonly gaps: readonly string[];
  readonly route?: Route;
  /** Why each other way is closed. */
  readonly obstacles: readonly string[];
}

/** `poolkeeper rank --format json` prints this, so its fields are public. */
export interface RankedPool {
  readonly pool: string;
  readonly outlook: Outlook;
  /** Whether the jobs can be sent there, and could run. */
  readonly eligible: boolean;
  readonly route?: { readonly kind: RouteKind; readonly description: string };
  readonly room?: Room;
  readonly reasons: readonly string[];
}

export function rankPools(prospects: readonly Prospect[]): RankedPool[] {
  const judged = prospects.map((prospect) => {
    const ranked = judge(prospect);
    return { ranked, key: keyOf(ranked, prospect.route) };
  });
  const compare = (a: readonly number[], b: readonly number[]) =>
    a.map((each, index) => each - (b[index] ?? 0)).find(Boolean);
  return judged
    .sort((a, b) => compare(a.key, b.key) ?? a.ranked.pool.localeCompare(b.ranked.pool))
    .map(({ ranked }) => ranked);
}

/** Lower is better, and the first difference decides. */
function keyOf({ outlook, room }: RankedPool, route: Route | undefined): number[] {
  if (!room || outlook === "never") return [OUTLOOKS.indexOf(outlook)];
  // How many rounds of jobs the pool must finish before it gets to a new one.
  const backlog = outlook === "now" ? 0 : ((room.waiting ?? 0) + 1) / Math.max(room.roomEmpty, 1);
  return [
    OUTLOOKS.indexOf(outlook),
    Number(room.waiting === undefined),
    -room.startsNow,
    backlog,
    route ? costOf(route) : Number.MAX_SAFE_INTEGER,
    -room.roomNow,
    -room.roomEmpty,
  ];
}

function judge(prospect: Prospect): RankedPool {
  const { pool, batches, ads, gaps, route, obstacles } = prospect;
  const way = route && { kind: route.kind, description: describeRoute(route) };
  if (!ads) return { pool, outlook: "unknown", eligible: false, route: way, reasons: gaps };
  let room: Room;
  try {
    room = measureRoom(batches, ads);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return judge({ ...prospect, ads: undefined, gaps: [error.message] });
  }
  const jobs = sum(batches, (batch) => batch.count);
  const outlook = outlookOf(room, jobs);
  const reasons = [
    ...(room.misfit === undefined
      ? describeRoom(room, jobs)
      : sentences(batches.length > 1 && "One kind of job in the file fits nowhere in it.", room.misfit)),
    ...gaps,
    ...(route ? [] : obstacles),
  ];
  return { pool, outlook, eligible: route !== undefined && outlook !== "never", route: way, room, reasons };
}

function outlookOf({ misfit, startsNow }: Room, jobs: number): Outlook {
  if (misfit !== undefined) return "never";
  return startsNow === jobs ? "now" : startsNow > 0 ? "partly" : "later";
}

function describeRoom({ slots, fitsNow, couldFit, roomNow, roomEmpty, waiting, startsNow }: Room, jobs: number) {
  const all = jobs === 1 ? "The job" : jobs === 2 ? "Both jobs" : `All ${jobs} jobs`;
  const some = startsNow > 0 ? `${startsNow} of the ${jobs} jobs could start now.` : `${all} would have to wait.`;
  return sentences(
    startsNow === jobs ? `${all} could start now.` : some,
    `${slots === 1 ? "Its one slot" : `${couldFit} of its ${slots} slots`} could fit, with room for ${count(roomEmpty, "such job")} when empty.`,
    fitsNow > 0 ? `There is room for ${roomNow} now, on ${count(fitsNow, "slot")}.` : "None has room now.",
    waiting === 0 && "No other job waits for those slots.",
    waiting !== undefined &&
      waiting > 0 &&
      `${count(waiting, "job")} already ${waiting === 1 ? "waits" : "wait"} for those slots.`,
  );
}
