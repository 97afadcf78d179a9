/** What each request is still owed. A guest is either in its record's count or a job in the queue, never both or neither. */
import type { ClassAd } from "../../../classad/ad";
import { idOf, printId } from "../../../pools/jobs/ids";
import { partition } from "../../../pools/model/group";
import { KIND } from "../../../pools/model/tag-names";
import { GUEST_REQUEST } from "../../../recipes/vm/names";
import type { ToolCall } from "../../../tools/call";
import { scheddJobs } from "../../../tools/condor-q";
import type { Queue } from "../../own-jobs";
import { standingRecords } from "../../record-job";
import { isNewer, JOBS_A_COMMAND, ownedBy, TAG_VERSION } from "../../tags";
import type { GuestRequest } from "../model";
import { readRecord, RECORD_ATTRIBUTES, requestTag, SPENT } from "./record";

/** In the reason why a VM job was removed, if its request is owed that guest again. */
export const OWED_AGAIN = "It does not count towards its request.";

const [IDLE, REMOVED, COMPLETED, HELD] = [1, 3, 4, 5];
const ENDED_AT = "EnteredCurrentStatus";
const JOB_ATTRIBUTES = ["ClusterId", "ProcId", "JobStatus", ENDED_AT, "RemoveReason", "ExitCode", "ExitBySignal"];

export interface Account extends GuestRequest {
  /** The id of the job that is its record. */
  readonly record: string;
  /** Guests that are in the queue, and have not ended. */
  readonly queued: number;
  /** Guests that have ended, and are not owed again. */
  readonly ended: number;
  /** Ended jobs that the record has yet to count, and what it will then say. */
  readonly tally: { readonly ids: readonly string[]; readonly total: number };
}

export interface Ledger {
  /** The unfinished requests, oldest first. */
  readonly accounts: readonly Account[];
  /** Records that cannot be read. Their jobs are left as they are. */
  readonly unreadable: readonly { readonly id: string; readonly record: string; readonly newer: boolean }[];
  /** Requests that have jobs and no record: their command was killed before it wrote one, or someone removed it. */
  readonly unrecorded: readonly string[];
  /** The ids of ended jobs that stay for a request that is gone. */
  readonly orphans: readonly string[];
  /** All the fleet's VM jobs, as `caps` counts them. */
  readonly used: { readonly guests: number; readonly waiting: number };
}

/** One query for records and jobs, since two could fall on both sides of a count. */
export function ledgerQuery({ access, schedd, tag }: Queue): ToolCall<Ledger> {
  const constraint = `${ownedBy(tag)} || ${ownedBy(requestTag(tag))}`;
  const attributes = [KIND, TAG_VERSION, ...JOB_ATTRIBUTES, ...RECORD_ATTRIBUTES];
  const query = scheddJobs(access.collector, schedd.name, { constraint, attributes });
  const isJob = (ad: ClassAd) => ad.string(KIND) === tag.kind;
  return {
    ...query,
    parseFailure: undefined,
    parse(output) {
      const ads = query.parse(output);
      const records = ads.filter((ad) => !isJob(ad));
      return toLedger(records, ads.filter(isJob));
    },
  };
}

export function readLedger(queue: Queue, signal?: AbortSignal): Promise<Ledger> {
  return queue.access.runner.run(ledgerQuery(queue), signal);
}

/** The unfinished ones, oldest first. */
export async function readRequests(queue: Queue, signal?: AbortSignal): Promise<Account[]> {
  return [...(await readLedger(queue, signal)).accounts];
}

export function toLedger(recordAds: readonly ClassAd[], jobs: readonly ClassAd[]): Ledger {
  const records = standingRecords(recordAds);
  const kept = jobs.filter((ad) => ad.string(GUEST_REQUEST) !== undefined && ad.number(SPENT) === undefined);
  const byRequest = partition(kept, requestOf);
  const known = new Set(records.map(requestOf));
  const unknown = kept.filter((ad) => !isNewer(ad) && !known.has(requestOf(ad)));
  const present = jobs.filter((ad) => !hasEnded(ad));
  return {
    accounts: records.flatMap((ad) => toAccount(ad, byRequest.get(requestOf(ad)) ?? [])),
    unreadable: records.flatMap((ad) =>
      readRecord(ad) ? [] : { id: requestOf(ad), record: jobId(ad), newer: isNewer(ad) },
    ),
    unrecorded: [...new Set(unknown.map(requestOf))],
    orphans: unknown.filter(hasEnded).slice(0, JOBS_A_COMMAND).map(jobId),
    used: { guests: present.length, waiting: present.filter((ad) => hasStatus(ad, IDLE, HELD)).length },
  };
}

function toAccount(ad: ClassAd, jobs: readonly ClassAd[]): Account | [] {
  const record = readRecord(ad);
  if (!record || record.spent >= record.count) return [];
  const { id, vm, count, spent } = record;
  const over = jobs.filter(hasEnded).sort((a, b) => (a.number(ENDED_AT) ?? 0) - (b.number(ENDED_AT) ?? 0));
  const totalWith = (some: readonly ClassAd[]) => spent + some.filter((job) => !isOwedAgain(job)).length;
  const queued = jobs.length - over.length;
  const ended = totalWith(over);
  const owed = Math.max(0, count - ended - queued);
  const first = over.slice(0, JOBS_A_COMMAND);
  const tally = { ids: first.map(jobId), total: totalWith(first) };
  return { id, vm, count, owed, record: jobId(ad), queued, ended, tally };
}

/** One that anyone else removed is not: a controller that put it back would be fighting the admin. */
function isOwedAgain(job: ClassAd): boolean {
  if (hasStatus(job, REMOVED)) return job.string("RemoveReason")?.includes(OWED_AGAIN) ?? false;
  return (job.number("ExitCode") ?? 0) !== 0 || job.boolean("ExitBySignal") === true;
}

const hasStatus = (job: ClassAd, ...statuses: readonly number[]) => statuses.includes(job.number("JobStatus") ?? 0);
export const hasEnded = (job: ClassAd) => hasStatus(job, REMOVED, COMPLETED);
const requestOf = (ad: ClassAd) => ad.string(GUEST_REQUEST) ?? "";
const jobId = (ad: ClassAd) => printId(idOf(ad));
