/** What to remove, renew, launch and relay. A pure function of what was seen. */
import { naturalOrder, partition } from "../../pools/model/group";
import { backOff } from "../back-off";
import type { Note } from "../duty";
import { isCounted, isStock, type Launch, lineKey, type Placeholder, type StockPlan, type World } from "./model";
import { notesOnWaiting, notesOnWear } from "./notes";
import { type Demand, demandAt, ownersOf } from "./schedule";
import { wearOf } from "./wear";
import { describeSome } from "./wording";

export function planStock(world: World): StockPlan {
  const { settings, now, lifeSeconds, placeholders } = world;
  const demands = demandAt(settings, now, lifeSeconds);
  const stock = partition(
    placeholders.filter((each) => isStock(each) && wearOf(world, each) !== "worn-out"),
    lineKey,
  );
  const plans = new Map(
    ownersOf(settings).flatMap((owner) =>
      demands.map((demand) => {
        const key = lineKey({ owner, shape: demand.key });
        return [key, planLine(world, owner, demand, stock.get(key) ?? [])] as const;
      }),
    ),
  );
  const unwanted = placeholders.flatMap((placeholder): StockPlan["removals"] => {
    const { state } = placeholder;
    if (state === "used" || state === "held") return [{ placeholder, cause: state }];
    if (wearOf(world, placeholder) === "worn-out") return [{ placeholder, cause: "worn-out" }];
    return isStock(placeholder) && !plans.has(lineKey(placeholder)) ? [{ placeholder, cause: "unlisted" }] : [];
  });
  const lines = [...plans.values()];
  const renewals = lines.flatMap((line) => line.renewals);
  // All at once, and not in every round: each renewal is written to the schedd's log and to ours.
  const isDue = renewals.some(({ was, until }) => until < was || was - now < lifeSeconds / 2);
  return {
    removals: [...unwanted, ...lines.flatMap(({ removals }) => removals)],
    renewals: isDue ? renewals : [],
    launches: lines.flatMap(({ launches }) => launches),
    relays: lines.flatMap(({ relays }) => relays),
    notes: [...lines.flatMap(({ notes }) => notes), ...notesOnWaiting(world), ...notesOnWear(world)],
  };
}

function planLine(world: World, owner: string, demand: Demand, stock: readonly Placeholder[]): StockPlan {
  const { now } = world;
  const { key: shape, size } = demand;
  const isOfLine = (other: { owner: string; shape: string }) => other.owner === owner && other.shape === shape;
  const ends = demand.ends.slice(world.newer.filter((each) => isCounted(each) && isOfLine(each)).length);
  const ranked = stock.toSorted(bestFirst);

  const renewals = ranked.flatMap(({ id, until: was }, rank) => {
    const until = ends[rank];
    return until === undefined || until === was ? [] : { id, was, until };
  });
  const removals = ranked.slice(ends.length).map((placeholder) => ({ placeholder, cause: "surplus" as const }));

  const relays = ranked.flatMap((placeholder, rank) => {
    const until = ends[rank];
    if (until === undefined || wearOf(world, placeholder) !== "ageing") return [];
    return { id: placeholder.id, successor: { owner, shape, size, count: 1, until, wanted: demand.ends.length } };
  });

  const missing = ends.slice(ranked.length);
  const wait = missing.length > 0 ? backOff(world.endings.filter(isOfLine), now) : undefined;
  const launches = [...partition(wait ? [] : missing, String).values()].map((alike): Launch => ({
    owner,
    shape,
    size,
    count: alike.length,
    until: alike[0],
    wanted: demand.ends.length,
  }));
  const lacking = `Missing: ${describeSome(missing.length, size, owner)}.`;
  const notes: Note[] = wait ? [{ ...wait.note, message: `${lacking} ${wait.note.message}` }] : [];
  return { removals, renewals, launches, relays, notes };
}

/** One that holds a slot is worth more than one that waits for it. */
function bestFirst(a: Placeholder, b: Placeholder): number {
  return Number(b.state === "ready") - Number(a.state === "ready") || b.until - a.until || naturalOrder(a.id, b.id);
}
