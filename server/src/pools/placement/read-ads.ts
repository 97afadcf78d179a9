import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { WAITING } from "../dashboard/market";
import { reachOf } from "../dashboard/reach";
import { type Answer, askSchedds } from "../dashboard/schedds";
import type { AdSource } from "../sources/source";
import type { PoolAds } from "./room";

/** A job that the router has taken waits for no slot of this pool. */
const UNROUTED = `${WAITING} && Managed =!= "External"`;
const MOST_ROUNDS = 8;

/** Rejects if the slots cannot be read. A queue that cannot be is only a gap. `own` is the job that is being ranked. */
export async function readAds(
  source: AdSource,
  own: string | undefined,
  signal: AbortSignal,
): Promise<{ ads: PoolAds; gaps: readonly string[] }> {
  const at = (await source.recordedAt?.()) ?? new Date();
  // A dynamic slot is counted as part of its parent.
  const slots = await source.slots({ constraint: "DynamicSlot =!= true" }, signal);
  try {
    const { found, missing = [] } = await readWaiting(source, slots, signal);
    const waiting = found.filter((job) => own === undefined || job.string("GlobalJobId") !== own);
    return { ads: { slots, waiting, at }, gaps: missing.map((gap) => `More jobs may be waiting. ${gap}`) };
  } catch (error) {
    if (!(error instanceof UserError) || signal.aborted) throw error;
    return { ads: { slots, waiting: undefined, at }, gaps: [`How many jobs wait is not known. ${error.message}`] };
  }
}

/** Whole ads of a long queue are heavy, and which attributes matter shows only in the answers. */
async function readWaiting(source: AdSource, slots: readonly ClassAd[], signal: AbortSignal) {
  let answer: Answer<ClassAd[]> = { found: [] };
  if ((await source.scheddNames(signal)).length === 0 && !source.recordedAt) return answer;
  const asked = new Set(["globaljobid"]);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const known = asked.size;
    for (const name of reachOf({ slots, jobs: answer.found }).jobs) asked.add(name);
    if (asked.size === known) break;
    const selection = { constraint: UNROUTED, attributes: [...asked] };
    answer = await askSchedds(source, "queue", (schedd) => source.jobs(schedd, selection, signal), signal);
    // A schedd that is hung would cost its deadline in every round.
    if (answer.missing?.length && round > 0) break;
  }
  return answer;
}
