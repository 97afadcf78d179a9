/** Following a job until its program runs. */
import { setTimeout as pause } from "node:timers/promises";
import type { ClassAd } from "../../../classad/ad";
import { lookUntil } from "../../../pools/actions/jobs/look-until";
import { exactly } from "../../../pools/jobs/constraint";
import { parseJobName } from "../../../pools/jobs/ids";
import { inHistory, inQueue } from "../../../pools/jobs/look-up";
import { isOnMachine } from "../../../pools/jobs/states";
import { toJob } from "../../../pools/model/job";
import type { NowResult, Venue } from "./model";

export const SIGHT_ATTRIBUTES = [
  ...["Owner", "RemoteHost", "LastRemoteHost", "HoldReason", "HoldReasonCode", "RemoveReason"],
  ...["JobCurrentStartDate", "JobCurrentStartExecutingDate", "NumShadowStarts"],
];

/** The schedd waits 20 s for the victims to leave, and then tries for 20 s to merge their slots. */
export const PATIENCE_SECONDS = 60;
const SETTLE_MS = 150;
const repeated = (times: number, ms: number) => Array<number>(times).fill(ms);
/** A look by id costs the schedd little. They come to `PATIENCE_SECONDS`. */
const PAUSES_MS = [...repeated(10, 200), ...repeated(16, 500), ...repeated(25, 2000)];

/** The last sight of the job: from the history if it has left the queue, and undefined if it is in neither. */
export function watchJob(
  { access, schedd }: Venue,
  id: string,
  isAwaited: (job: ClassAd) => boolean,
  signal?: AbortSignal,
): Promise<ClassAd | undefined> {
  const search = { schedd: schedd.name, constraint: exactly([parseJobName(id)]), attributes: SIGHT_ATTRIBUTES };
  const look = async () =>
    (await inQueue(access, search, signal)).get(id) ?? (await inHistory(access, search, signal)).get(id);
  return lookUntil(look, (job) => !job || isAwaited(job), signal, PAUSES_MS);
}

/** The same, until its program runs or cannot. */
export async function watchStart(venue: Venue, id: string, signal?: AbortSignal): Promise<ClassAd | undefined> {
  const job = await watchJob(venue, id, (ad) => !isStarting(ad), signal);
  if (!job || isStarting(job) || !isOnMachine(job)) return job;
  // The starter reports the start just before it tries the program, so a failure shows only a moment later.
  await pause(SETTLE_MS, undefined, { signal });
  return watchJob(venue, id, () => true, signal);
}

/** A job counts as running from when its shadow starts, which is before its input is sent or its program is found. */
export function isStarting(job: ClassAd): boolean {
  return toJob(job).state === "running" && !hasExecuted(job);
}

function hasExecuted(job: ClassAd): boolean {
  return (job.number("JobCurrentStartExecutingDate") ?? 0) >= (job.number("JobCurrentStartDate") ?? Infinity);
}

/** What a sight of a job says, once it is no longer expected to change. */
export function verdictOn(id: string, job: ClassAd | undefined): Pick<NowResult, "outcome" | "message" | "slot"> {
  if (!job) return { outcome: "unknown", message: `${id} has left the queue, and the history does not say how.` };
  const { state, holdReason } = toJob(job);
  const slot = job.string("RemoteHost") ?? job.string("LastRemoteHost");
  const where = slot === undefined ? "" : ` on ${slot}`;
  if (isStarting(job)) {
    const message = `${id} has a slot${where}, but its program has not started yet. Its input may still be on the way.`;
    return { outcome: "unknown", message, slot };
  }
  if (isOnMachine(job)) return { outcome: "started", message: `${id} is running${where}.`, slot };
  if (state === "completed") return { outcome: "started", message: `${id} ran${where}, and has finished.`, slot };
  if (state === "idle") return { outcome: "queued", message: `${id} stays in the queue, and waits its turn.` };
  const why = holdReason ?? job.string("RemoveReason");
  return { outcome: "failed", message: `${id} is ${state}${why === undefined ? "." : `: ${why}`}` };
}
