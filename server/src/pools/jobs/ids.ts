import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";

/** A job, or without `proc` a whole cluster. */
export interface JobId {
  readonly cluster: number;
  readonly proc?: number;
}

export interface JobName extends JobId {
  readonly schedd?: string;
}

const NAME = /^(?:(.+)#)?(\d{1,10})(?:\.(\d{1,10}))?$/s;

export const isJobName = (text: string): boolean => NAME.test(text);

/** Reads `SCHEDD#CLUSTER.PROC`, in which the schedd and the proc may be left out. */
export function parseJobName(text: string): JobName {
  const [, schedd, cluster, proc] = NAME.exec(text) ?? [];
  // The tools would take anything else for a user, and act on all that user's jobs.
  if (cluster === undefined) {
    throw new UserError("This is no job id. Write CLUSTER.PROC, CLUSTER or SCHEDD#CLUSTER.PROC, as in 12.0.");
  }
  return { schedd, cluster: Number(cluster), proc: proc === undefined ? undefined : Number(proc) };
}

export function idOf(ad: ClassAd): Required<JobId> {
  return { cluster: ad.number("ClusterId") ?? -1, proc: ad.number("ProcId") ?? -1 };
}

export function printId({ cluster, proc }: JobId): string {
  return proc === undefined ? `${cluster}` : `${cluster}.${proc}`;
}

/** A cluster comes before its jobs. */
export function byId(a: JobId, b: JobId): number {
  return a.cluster - b.cluster || (a.proc ?? -1) - (b.proc ?? -1);
}
