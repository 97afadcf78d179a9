import type { ClassAd } from "../../../classad/ad";
import { lookUntil } from "../../../pools/actions/jobs/look-until";
import { exactly } from "../../../pools/jobs/constraint";
import { byId, idOf, type JobId, printId } from "../../../pools/jobs/ids";
import { inHistory, inQueue } from "../../../pools/jobs/look-up";
import { toJob } from "../../../pools/model/job";
import { UserError } from "../../../text/errors";
import { scheddFactories, scheddJobs } from "../../../tools/condor-q";
import type { Venue } from "./model";
import { SIGHT_ATTRIBUTES } from "./watch";

const FACTORY_PAUSES_MS = [250, 750, 2000];

/** The whole ad of a job in the queue, or a part of it from the history. */
export async function readJob(venue: Venue, name: JobId, signal?: AbortSignal): Promise<ClassAd> {
  const { runner, collector } = venue.access;
  const schedd = venue.schedd.name;
  const id = name.proc === undefined ? await firstIdle(venue, name, signal) : name;
  const constraint = exactly([id]);
  const look = async () => (await runner.run(scheddJobs(collector, schedd, { constraint }), signal))[0];
  const queued = await look();
  if (queued) return queued;
  const [past] = (await inHistory(venue.access, { schedd, constraint, attributes: SIGHT_ATTRIBUTES }, signal)).values();
  if (past) return past;

  // With max_idle or max_materialize, the schedd makes the jobs only after condor_submit has ended.
  const cluster = { constraint: `ClusterId == ${id.cluster}`, attributes: ["ClusterId"] };
  const factories = await runner.run(scheddFactories(collector, schedd, cluster), signal);
  if (factories.length === 0) throw new UserError(`The schedd ${schedd} has no job ${printId(name)}. Check the id.`);
  const made = await lookUntil(look, (ad) => ad !== undefined, signal, FACTORY_PAUSES_MS);
  if (made) return made;
  throw new UserError(
    `The schedd ${schedd} has not made job ${printId(id)} yet. It makes that cluster's jobs as max_idle and max_materialize allow.`,
  );
}

async function firstIdle({ access, schedd }: Venue, cluster: JobId, signal?: AbortSignal): Promise<JobId> {
  const ads = await inQueue(access, { schedd: schedd.name, constraint: exactly([cluster]), attributes: [] }, signal);
  const members = [...ads.values()].sort((a, b) => byId(idOf(a), idOf(b)));
  const chosen = members.find((ad) => toJob(ad).state === "idle") ?? members[0];
  return chosen ? idOf(chosen) : { ...cluster, proc: 0 };
}
