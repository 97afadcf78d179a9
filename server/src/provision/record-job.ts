/**
 * A job that only keeps a record in the schedd. It completes without running and is left in the queue, so no negotiator
 * sees it and it is neither idle nor held.
 */
import type { ClassAd } from "../classad/ad";
import { byId, idOf } from "../pools/jobs/ids";
import type { Tag } from "./duty";
import { dutyName, tagLines } from "./tags";

const [REMOVED, COMPLETED] = [3, 4];

/** For the records of one kind that a duty keeps. They are not among its jobs. */
export const recordTag = (kind: string, duty: Tag): Tag => ({ ...duty, kind, name: dutyName(duty) });

/** `keptWhile` and the attributes' values are ClassAd expressions. */
export function recordText(tag: Tag, keptWhile: string, attributes: Readonly<Record<string, string>>): string {
  return [
    "executable = /bin/true",
    "transfer_executable = false",
    "noop_job = true",
    "requirements = false",
    "notification = never",
    `batch_name = poolkeeper-${tag.kind}-${tag.name}`,
    `leave_in_queue = JobStatus == ${COMPLETED} && ${keptWhile}`,
    ...tagLines(tag),
    ...Object.entries(attributes).map(([name, value]) => `MY.${name} = ${value}`),
    "queue\n",
  ].join("\n");
}

/** Those that were not removed, oldest first. */
export function standingRecords(ads: readonly ClassAd[]): ClassAd[] {
  return ads.filter((ad) => ad.number("JobStatus") !== REMOVED).sort((a, b) => byId(idOf(a), idOf(b)));
}
