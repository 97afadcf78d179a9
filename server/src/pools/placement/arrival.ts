/** What a route does to a job, and which jobs cannot take it. */
import type { ClassAd, Entry } from "../../classad/ad";
import { literal } from "../../classad/ast";
import { quoteString } from "../../classad/printer";
import { UNDEFINED } from "../../classad/value";
import type { Queue } from "../../submit/model";
import { UserError } from "../../text/errors";
import { UNIVERSE } from "../model/universe";
import type { Route } from "./route";
import type { Work } from "./work";

const LATE_MATERIALIZATION = ["max_materialize", "max_idle", "materialize_max_idle"];

/** The job as the slots there would see it. With no route, it is taken to come from outside, with its files. */
export function onArrival(job: ClassAd, route: Route | undefined): ClassAd {
  const changes: Entry[] = [];
  if (route?.identity !== undefined) {
    changes.push(["User", literal(route.identity)], ["Owner", literal(route.identity.replace(/@[^@]*$/, ""))]);
  }
  if (!route || leavesFilesBehind(route)) {
    changes.push(["FileSystemDomain", literal(UNDEFINED)]);
    if (!needsSharedFiles(job)) changes.push(["ShouldTransferFiles", literal("YES")]);
  }
  return job.with(changes);
}

/** Throws if the jobs would not work at the end of the route. */
export function requireFitToTravel({ batches, file }: Work, route: Route): void {
  if (!leavesFilesBehind(route)) return;
  const jobs = batches().map(({ ad }) => ad);
  const queues = file?.description.queues ?? [];
  if (jobs.some(needsSharedFiles)) {
    throw new UserError(
      "The job has should_transfer_files = NO, and would not find its files there. Set it to YES, and list them in transfer_input_files.",
    );
  }
  if (route.remote) requireFitForCondorC(jobs, queues);
  // Each executable starts a cluster, and condor_submit leaves all but the last one held, without their files.
  else if (new Set(queues.map((queue) => queue.setting("executable")?.raw.text)).size > 1) {
    throw new UserError("A file with several executables cannot be spooled. Give each a submit file of its own.");
  }
}

function requireFitForCondorC(jobs: readonly ClassAd[], queues: readonly Queue[]): void {
  const universes = new Set(jobs.map((job) => job.number("JobUniverse")));
  if (universes.has(UNIVERSE.vm)) {
    throw new UserError("A virtual machine is not sent by Condor-C. Submit it to the pool's own schedd.");
  }
  if (universes.size > 1) {
    throw new UserError("Its jobs are of several universes, which Condor-C would make one. Give each a submit file.");
  }
  const limit = LATE_MATERIALIZATION.find((name) => queues.some((queue) => queue.setting(name)));
  if (limit) {
    throw new UserError(
      `With ${limit}, the schedd makes the jobs itself, and they would never leave home. Take it out.`,
    );
  }
}

/**
 * What condor_submit is told before it reads the file. The file keeps its universe, so that condor_submit builds the
 * same requirements as ever, which it would not for `universe = grid`. Only the finished ad is turned into a grid job.
 */
export function macrosFor(route: Route, job: ClassAd): Record<string, string> {
  if (!leavesFilesBehind(route)) return {};
  const transfer = { "MY.ShouldTransferFiles": '"YES"' };
  if (!route.remote) return transfer;
  return {
    ...transfer,
    // With a lease, the other schedd would drop the job after 40 minutes without word from this one.
    job_lease_duration: "0",
    "MY.JobUniverse": `${UNIVERSE.grid}`,
    "MY.GridResource": quoteString(`condor ${oneWord(route.remote.schedd)} ${oneWord(route.remote.collector)}`),
    "MY.remote_JobUniverse": `${job.number("JobUniverse") ?? UNIVERSE.vanilla}`,
  };
}

function leavesFilesBehind({ remote, entry }: Route): boolean {
  return remote !== undefined || entry.spooled;
}

function needsSharedFiles(job: ClassAd): boolean {
  return job.string("ShouldTransferFiles") === "NO";
}

/** The name comes from another pool's ad, and condor_submit would expand a macro in it. */
function oneWord(name: string): string {
  if (/[\s$]/.test(name)) throw new UserError(`Condor-C cannot name "${name}", which holds a space or a $.`);
  return name;
}
