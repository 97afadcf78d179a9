/** Looks at what could be done for a job, and changes nothing. */
import type { ClassAd } from "../../../classad/ad";
import type { JobId } from "../../../pools/jobs/ids";
import { toJob } from "../../../pools/model/job";
import { KIND, PLACEHOLDER_KIND } from "../../../pools/model/tag-names";
import { UNIVERSE } from "../../../pools/model/universe";
import { superUserProblem } from "../super-user";
import { isTaken } from "../taken";
import { choose } from "./choose";
import type { Evictable, Prospect, Venue } from "./model";
import { readJob } from "./read-job";
import { FRESH_MS, readSupply, type Supply } from "./supply";
import { evictableJobs, placeholdersFor } from "./victims";

/** Of a cluster, it takes the first idle job. */
export async function findProspect(
  venue: Venue,
  name: JobId,
  evictable: Evictable,
  signal?: AbortSignal,
  ahead?: Promise<Supply | undefined>,
): Promise<Prospect> {
  const { access, schedd } = venue;
  const supply = async () => {
    const early = await ahead;
    return early && Date.now() - early.seenAt < FRESH_MS ? early : readSupply(venue, signal);
  };
  const [job, { identity, caller, placeholders, startds }] = await Promise.all([
    readJob(venue, name, signal),
    supply(),
  ]);
  const { id, owner, state } = toJob(job);
  const nothing = { venue, id, job, seenAt: Date.now(), reasons: [], wantsPlaceholder: false };
  if (state !== "idle") return nothing;
  const barrier = whyNever(job);
  if (barrier !== undefined) return { ...nothing, reasons: [barrier] };

  const offered = placeholdersFor(owner, placeholders, venue);
  const mayEvict = evictable.length > 0;
  const touchesOthers = caller !== owner || mayEvict || offered.some((victim) => victim.owner !== caller);
  const problem = touchesOthers ? await superUserProblem(access, schedd.name, identity, signal) : undefined;
  const limit = problem?.message;
  if (limit !== undefined && caller !== owner) return { ...nothing, reasons: [`The job is ${owner}'s. ${limit}`] };

  const allowed = offered.filter((victim) => limit === undefined || victim.owner === caller);
  const first = await choose(venue, job, allowed, signal, caller === owner ? startds : undefined);
  if (first.choice) return { ...nothing, choice: first.choice };
  const reasons = [...first.reasons];
  if (offered.length === 0) reasons.push(`No placeholder that ${owner} may use is running and free.`);
  if (allowed.length < offered.length) reasons.push(`The shared placeholders are another user's. ${limit ?? ""}`);
  const lacking = { ...nothing, reasons, wantsPlaceholder: caller === owner };
  if (!mayEvict) return lacking;

  const running = await evictableJobs(venue, limit === undefined ? undefined : owner, signal);
  const jobs = running.filter((victim) => evictable === "any" || evictable.includes(victim.id));
  const second = jobs.length > 0 ? await choose(venue, job, [...allowed, ...jobs], signal) : undefined;
  if (second?.choice) return { ...lacking, choice: second.choice };
  const others = limit === undefined ? [] : [`Only ${owner}'s own jobs could be evicted. ${limit}`];
  const none = second?.reasons ?? ["No job that may be evicted is running."];
  return { ...lacking, reasons: [...new Set([...reasons, ...none, ...others])] };
}

/** What keeps an idle job from any slot that is handed over. */
function whyNever(job: ClassAd): string | undefined {
  if (job.number("JobUniverse") !== UNIVERSE.vanilla)
    return "HTCondor hands a slot over only to a vanilla or container job.";
  if (job.string(KIND) === PLACEHOLDER_KIND) return "It is itself a placeholder.";
  if (job.lookup("ConcurrencyLimits") && job.string("ConcurrencyLimits") !== "") {
    return "It has concurrency limits, and only the negotiator can keep to those.";
  }
  return isTaken(job) ? "Another caller has begun to start it. Look again, or try again in two minutes." : undefined;
}
