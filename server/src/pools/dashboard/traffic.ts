/** The jobs that have gone from one pool to another. */
import type { Link } from "../links/link";
import type { QueuedJob } from "./runs";
import type { Survey } from "./survey";

/** Nothing for a link that carries ads, or whose jobs were not read. Of two links that are alike, the first has them. */
export function jobsOnLinks(links: readonly Link[], surveys: readonly Survey[]): ReadonlyMap<Link, QueuedJob[]> {
  const traffic = new Map<Link, QueuedJob[]>();
  for (const { pool, readings } of surveys) {
    if (!readings.queues.last) continue;
    const leaving = links.filter(({ from, kind }) => from.name === pool && kind !== "forward");
    for (const link of leaving) traffic.set(link, []);
    const away = readings.queues.last.data.found.filter(({ travel }) => travel);
    const [copies, byName] = [copiesAmong(away), new Map(away.map((job) => [nameOf(job), job]))];
    for (const job of away.filter((each) => !copies.has(each))) {
      // If a routed job's copy is listed too, that knows the rest of the way.
      const link = leaving.find((each) => carries(each, job, byName.get(job.travel?.runsAs ?? "") ?? job));
      if (link) traffic.get(link)?.push(job);
    }
  }
  return traffic;
}

/** A pool shows a copy while it cannot see the original, which may yet be here from an earlier reading. */
export function copiesAmong(jobs: readonly QueuedJob[]): ReadonlySet<QueuedJob> {
  const away = jobs.filter(({ travel }) => travel);
  const known = new Set(away.map(({ travel }) => travel?.runsAs));
  return new Set(away.filter((job) => known.has(nameOf(job))));
}

function carries({ kind, to, schedd, remoteSchedd }: Link, job: QueuedJob, { travel }: QueuedJob): boolean {
  if (job.travel?.sentBy !== kind || travel?.runsIn !== to.name) return false;
  return isAt(schedd, job.globalId) && isAt(remoteSchedd, travel.runsAs);
}

/** As SCHEDD#ID. */
function nameOf({ globalId, id }: QueuedJob): string {
  return globalId?.replace(/#\d+$/, "") ?? id;
}

/** `job` is SCHEDD#ID. What is not said fits any. */
function isAt(schedd: string | undefined, job: string | undefined): boolean {
  return schedd === undefined || job === undefined || job.toLowerCase().startsWith(`${schedd.toLowerCase()}#`);
}
