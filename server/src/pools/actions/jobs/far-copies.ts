/** A routed or Condor-C job is changed through its original. HTCondor then passes the change on, some time later. */
import type { ClassAd } from "../../../classad/ad";
import { count, someOf } from "../../../text/wording";
import { type Copy, glanceAtJobs, originalsOf, printCopy, type Trail, trailsOf } from "../../federation/trail";
import { originsOf } from "../../federation/whereabouts";
import { partition } from "../../model/group";
import { type JobState, toJob } from "../../model/job";
import type { Pool } from "../../pool";
import type { Evidence } from "../action";
import { changed, unsure } from "./evidence";
import type { QueuedJob } from "./find-jobs";
import { lookUntil } from "./look-until";

/** The router and the gridmanager each take their turn every ten seconds or so. About a minute in all. */
const PAUSES_MS = [500, 1000, 1500, 2000, 3000, 4000, ...Array<number>(10).fill(5000)];

/** Whether a copy that is in this state has taken the change. One that has left its queue always has. */
export type HasFollowed = (state: JobState) => boolean;

export interface Travels {
  readonly trails: ReadonlyMap<ClassAd, Trail>;
  readonly consequences: readonly string[];
}

/** Before the change, which may make an original forget its copy. */
export async function findTravels(
  pool: Pool,
  jobs: readonly QueuedJob[],
  isPassedOn: boolean,
  signal?: AbortSignal,
): Promise<Travels> {
  const trails = new Map<ClassAd, Trail>();
  const warnings: string[] = [];
  for (const [schedd, own] of partition(jobs, (job) => job.schedd)) {
    const ads = own.map(({ ad }) => ad);
    for (const [ad, trail] of await trailsOf({ pool, schedd }, ads, signal)) trails.set(ad, trail);
    const copies = own.filter(({ ad }) => originsOf(ad).length > 0);
    const originals = await originalsOf(
      { pool, schedd },
      copies.map(({ ad }) => ad),
      signal,
    );
    for (const { target, ad } of copies) {
      const [original, [origin]] = [originals.get(ad), originsOf(ad)];
      const name = original
        ? `${printCopy(original)} in pool ${original.pool.name}`
        : `${origin?.schedd ?? schedd}#${origin?.id ?? ""}`;
      warnings.push(`${target} is a copy of ${name}`);
    }
  }
  const places = partition(trails.values(), ({ runsIn }) => runsIn ?? "");
  const consequences = [
    ...[...places].flatMap(([place, { length }]) => (place ? `${count(length, "job")} went to pool ${place}.` : [])),
    [...trails.values()].some(({ copy }) => copy) &&
      (isPassedOn
        ? "HTCondor passes the change on to each job's copy, which may take a minute."
        : "A copy that has already been routed or sent is not changed. Hold, release and remove reach it."),
    warnings.length > 0 &&
      `${someOf(warnings, 3)}. The original controls its copy, and may undo the change or make a new copy. Act on the original instead.`,
  ];
  return { trails, consequences: consequences.filter((line) => typeof line === "string") };
}

/** Adds to what was seen of the originals what becomes of their copies, which are given by the originals' targets. */
export async function confirmAfar(
  seen: ReadonlyMap<string, Evidence>,
  copies: ReadonlyMap<string, Copy>,
  hasFollowed: HasFollowed,
  signal?: AbortSignal,
): Promise<Map<string, Evidence>> {
  const all = new Map(seen);
  const due = [...copies].filter(([target]) => seen.get(target)?.verdict === "changed");
  const queues = partition(due, ([, { pool, schedd }]) => `${pool?.name} ${schedd}`);
  await Promise.all(
    [...queues.values()].map(async (own) => {
      const states = await watch(
        own[0][1],
        own.map(([, { id }]) => id),
        hasFollowed,
        signal,
      );
      for (const [target, copy] of own) {
        const { verdict, observation } = judge(copy, states, hasFollowed);
        all.set(target, { verdict, observation: `${seen.get(target)?.observation ?? ""} ${observation}` });
      }
    }),
  );
  return all;
}

/** The states of those still queued, by id. Nothing if the schedd cannot be asked. */
function watch({ pool, schedd }: Copy, ids: readonly string[], hasFollowed: HasFollowed, signal?: AbortSignal) {
  async function look() {
    const ads = pool && (await glanceAtJobs({ pool, schedd }, ids, signal));
    const wanted = new Set(ids);
    return ads && new Map([...ads].flatMap(([id, ad]) => (wanted.has(id) ? [[id, toJob(ad).state]] : [])));
  }
  return lookUntil(look, (states) => !states || [...states.values()].every(hasFollowed), signal, PAUSES_MS);
}

function judge(copy: Copy, states: ReadonlyMap<string, JobState> | undefined, hasFollowed: HasFollowed): Evidence {
  const its = `Its copy ${printCopy(copy)}`;
  if (!copy.pool) return changed(`${its} was not looked at, since the settings do not list that pool.`);
  if (!states) return unsure(`${its} could not be read, and may go on as before until that schedd is reached.`);
  const state = states.get(copy.id);
  if (state === undefined) return changed(`${its} has left its queue.`);
  return hasFollowed(state) ? changed(`${its} is ${state}.`) : unsure(`${its} is still ${state}.`);
}
