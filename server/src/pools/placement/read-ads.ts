import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import type { Selection } from "../../tools/arguments";
import { WAITING } from "../dashboard/market";
import { reachOf } from "../dashboard/reach";
import { type Answer, askSchedds } from "../dashboard/schedds";
import { glance } from "../federation/neighbours";
import { OwnSource } from "../federation/own-source";
import { rosterOf } from "../federation/roster";
import { LASTING_OR_BROKEN } from "../model/broken-slots";
import type { Pool } from "../pool";
import type { AdSource } from "../sources/source";
import type { PoolAds } from "./room";

const MOST_ROUNDS = 8;

/** Rejects if the slots cannot be read. A queue that cannot be is only a gap. `own` is the job that is being ranked. */
export async function readAds(
  pool: Pool,
  own: string | undefined,
  signal: AbortSignal,
): Promise<{ ads: PoolAds; gaps: readonly string[] }> {
  // Its own collector also lists the schedds that flock to it, whose jobs wait for its slots too.
  const source: AdSource = pool.settings.via === undefined ? pool.source : new OwnSource(pool);
  const at = (await source.recordedAt?.()) ?? new Date();
  const slots = await source.slots({ constraint: LASTING_OR_BROKEN }, signal);
  try {
    const { found, missing = [] } = await readWaiting(pool, source, slots, signal);
    const waiting = found.filter((job) => own === undefined || job.string("GlobalJobId") !== own);
    return { ads: { slots, waiting, at }, gaps: missing.map((gap) => `More jobs may be waiting. ${gap}`) };
  } catch (error) {
    if (!(error instanceof UserError) || signal.aborted) throw error;
    return { ads: { slots, waiting: undefined, at }, gaps: [`How many jobs wait is not known. ${error.message}`] };
  }
}

/** Whole ads of a long queue are heavy, and which attributes matter shows only in the answers. */
async function readWaiting(pool: Pool, source: AdSource, slots: readonly ClassAd[], signal: AbortSignal) {
  let answer: Answer<ClassAd[]> = { found: [] };
  if ((await source.scheddNames(signal)).length === 0 && !source.recordedAt) return answer;
  const roster = pool.access && (await rosterOf(pool, [], signal));
  const failures = new Map<string, UserError>();

  /** A schedd that fails is asked only once, and another pool's only briefly. */
  async function ask(schedd: string, selection: Selection): Promise<readonly ClassAd[]> {
    const failure = failures.get(schedd);
    if (failure) throw failure;
    const query = (signal: AbortSignal) => source.jobs(schedd, selection, signal);
    try {
      const isVisitor = roster?.schedds.get(schedd)?.atHome === false;
      const ads = await (isVisitor ? glance(pool, schedd, query, signal) : query(signal));
      if (!ads) throw new UserError("It flocks here from another pool, and could not be asked.");
      return ads;
    } catch (error) {
      if (error instanceof UserError) failures.set(schedd, error);
      throw error;
    }
  }

  const asked = new Set(["globaljobid"]);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const known = asked.size;
    for (const name of reachOf({ slots, jobs: answer.found }).jobs) asked.add(name);
    if (asked.size === known) break;
    const selection = { constraint: WAITING, attributes: [...asked] };
    answer = await askSchedds(source, "queue", (schedd) => ask(schedd, selection), signal);
  }
  return answer;
}
