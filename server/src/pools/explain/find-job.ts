import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { exactly } from "../jobs/constraint";
import { byId, idOf, type JobId, type JobName, printId } from "../jobs/ids";
import { chooseSchedd } from "../jobs/schedds";
import { toJob } from "../model/job";
import { type AdSource, NotRecorded } from "../sources/source";

/** The job's whole ad, from the queue or else the history. Of a cluster: its first idle job, else held, else any. */
export async function findJob(
  source: AdSource,
  name: JobName,
  signal?: AbortSignal,
): Promise<{ schedd: string; job: ClassAd }> {
  const schedds = (await source.scheddNames(signal)).map((each) => ({ name: each, host: each }));
  const schedd = chooseSchedd(schedds, name.schedd).name;
  const id = name.proc === undefined ? await chooseMember(source, schedd, name, signal) : name;
  const selection = { constraint: exactly([id]) };
  const job =
    (await source.jobs(schedd, selection, signal).catch(noneIfNotRecorded))[0] ??
    (await source.history(schedd, selection, 1, signal).catch(noneIfNotRecorded))[0];
  if (job) return { schedd, job };
  throw new UserError(
    `The schedd ${schedd} has no job ${printId(name)}, in its queue or recent history. Check the id.`,
  );
}

async function chooseMember(source: AdSource, schedd: string, cluster: JobId, signal?: AbortSignal): Promise<JobId> {
  const selection = { constraint: exactly([cluster]), attributes: ["ClusterId", "ProcId", "JobStatus"] };
  const ads = await source.jobs(schedd, selection, signal).catch(noneIfNotRecorded);
  const members = ads.toSorted((a, b) => byId(idOf(a), idOf(b)));
  const firstIn = (state: string) => members.find((ad) => toJob(ad).state === state);
  const chosen = firstIn("idle") ?? firstIn("held") ?? members[0];
  return chosen ? idOf(chosen) : cluster;
}

function noneIfNotRecorded(error: unknown): readonly ClassAd[] {
  if (error instanceof NotRecorded) return [];
  throw error;
}
