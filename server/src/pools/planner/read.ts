/** What the planner needs from a pool, live or recorded. */
import type { Release } from "../../catalog/release";
import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { someOf } from "../../text/wording";
import { systemHost } from "../../tools/system-host";
import { allJobs } from "../all-jobs";
import { parseJobName, printId } from "../jobs/ids";
import { toJob } from "../model/job";
import { UNIVERSE } from "../model/universe";
import type { AdSource } from "../sources/source";
import { CANDIDATE_ATTRIBUTES } from "./candidates";
import { checkGoal, type DrainRequest, type Goal, type JobGoal } from "./goal";
import { type DrainPlan, planDrain } from "./plan";

const UNPLANNABLE = new Map<number, string>([
  [UNIVERSE.scheduler, "runs on its access point"],
  [UNIVERSE.local, "runs on its access point"],
  [UNIVERSE.grid, "is a grid job, and runs elsewhere"],
  [UNIVERSE.parallel, "is a parallel job, and needs several slots at once"],
]);

export async function planOnPool(
  source: AdSource,
  request: DrainRequest,
  release: Release,
  signal?: AbortSignal,
): Promise<DrainPlan> {
  checkGoal(request.goal);
  const slots = await readSlots(source, request.goal, signal);
  return planDrain(slots, request, systemHost(release, await source.recordedAt?.()));
}

export async function readSlots(source: AdSource, goal: Goal, signal?: AbortSignal): Promise<readonly ClassAd[]> {
  const attributes = [...CANDIDATE_ATTRIBUTES, ...(goal.kind === "group" ? [goal.attribute] : [])];
  if (goal.kind === "group" || (goal.kind === "machines" && goal.constraint === undefined)) {
    return source.slots({ attributes, evaluated: true }, signal);
  }
  // A match may turn on any attribute. Most of a pool's slots are dynamic, and of those only the jobs matter.
  const dynamic = 'SlotType =?= "Dynamic"';
  const lasting = await source.slots({ constraint: `!(${dynamic})` }, signal);
  return [...lasting, ...(await source.slots({ constraint: dynamic, attributes, evaluated: true }, signal))];
}

/** `name` is `[SCHEDD#]CLUSTER[.PROC]`. */
export async function roomForQueued(source: AdSource, name: string, signal?: AbortSignal): Promise<JobGoal> {
  const { schedd, cluster, proc = 0 } = parseJobName(name);
  const id = printId({ cluster, proc });
  const selection = { constraint: `ClusterId == ${cluster} && ProcId == ${proc}` };
  const { queues, failures } =
    schedd === undefined
      ? await allJobs(source, selection, signal)
      : { queues: [{ schedd, ads: await source.jobs(schedd, selection, signal) }], failures: [] };
  // The schedd that did not answer may have a job of that id too.
  if (failures[0]) throw new UserError(`${failures[0].message} Name the job as SCHEDD#${id}.`);

  const found = queues.flatMap((queue) => queue.ads.map((ad) => ({ name: `${queue.schedd}#${id}`, ad })));
  const [job] = found;
  if (!job) throw new UserError(`Job ${name} is not in the queue. Check its id.`);
  if (found.length > 1) {
    throw new UserError(`Several schedds have that job. Name one: ${someOf(found.map((each) => each.name))}.`);
  }
  const { state } = toJob(job.ad);
  if (state !== "idle")
    throw new UserError(`Job ${job.name} is ${state}, so room would not start it. Name an idle job.`);
  return roomFor(job.name, job.ad);
}

export function roomFor(name: string, ad: ClassAd): JobGoal {
  const why = UNPLANNABLE.get(ad.number("JobUniverse") ?? 0);
  if (why) throw new UserError(`Job ${name} ${why}, so no one machine would start it. Ask for whole machines.`);
  if (!ad.lookup("Requirements")) throw new UserError(`Job ${name} has no Requirements. Give its whole ad.`);
  return { kind: "job", name, ad };
}
