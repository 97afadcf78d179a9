/** Which waiting jobs more nodes would help. */
import { duration, someOf } from "../../../text/wording";
import type { SlurmJob } from "../../../tools/slurm/records";
import type { Verdict, World } from "../model";
import { choicesWithin, featureChoices, type Features } from "./features";

/** With only placeholders in the partition, ReqNodeNotAvail is the usual one. */
const WANT_OF_NODES = new Set(["None", "Resources", "Priority", "ReqNodeNotAvail", "NodeDown", "SchedDefer"]);

/** A job that waits for nodes. */
export interface Want {
  readonly job: SlurmJob;
  /** How many of its tasks could start, if it is an array. Otherwise 1. */
  readonly copies: number;
  readonly choices: readonly Features[];
  /** What its pilots carry as their `job`. That of an array changes as soon as a task starts. */
  readonly mark: string;
  /** What its pilots carry as their gang's job. */
  readonly gang: string;
  /** The same for jobs that Slurm has no cause to treat differently. */
  readonly kind: string;
}

export function sortOutWaiting(world: World): { wants: Want[]; verdicts: Verdict[] } {
  const [wants, verdicts]: [Want[], Verdict[]] = [[], []];
  const offered = Object.keys(world.settings.features);
  const throttled = throttles(world.jobs);
  for (const job of world.jobs.filter(({ state }) => state === "PENDING")) {
    const choices = featureChoices(job.demand.constraint);
    const obstacle = otherWait(job, world) ?? beyondPilots(job, world) ?? unmetFeatures(job, choices, offered);
    const copies = obstacle ? 0 : throttled(job);
    if (copies === 0) {
      const atThrottle = notHelped(`Its array may run only ${job.array?.throttle ?? 0} at a time.`);
      verdicts.push({ job: job.id, ...(obstacle ?? atThrottle) });
      continue;
    }
    wants.push({
      job,
      copies,
      choices: choicesWithin(choices ?? [], offered),
      mark: job.id.replace(/\[(\d+).*/, "$1"),
      gang: job.array?.id ?? job.id,
      kind: JSON.stringify([job.user, job.demand]),
    });
  }
  return { wants, verdicts };
}

export type Obstacle = Pick<Verdict, "outcome" | "reason">;

export const notHelped = (reason: string): Obstacle => ({ outcome: "not-helped", reason });
export const never = (reason: string): Obstacle => ({ outcome: "never", reason });

function otherWait({ reason, eligibleAt }: SlurmJob, { now }: World): Obstacle | undefined {
  // Slurm changes the reason only when it next schedules.
  if (WANT_OF_NODES.has(reason) || (reason === "BeginTime" && eligibleAt <= now)) return undefined;
  return notHelped(`It waits for the reason ${reason}, which more nodes would not change.`);
}

function beyondPilots({ demand, user }: SlurmJob, { settings, nodes }: World): Obstacle | undefined {
  const { requiredNodes, extras, limitMinutes = 0 } = demand;
  if (settings.form === "single-user" && user !== settings.account) {
    return never(`It belongs to ${user}, and single-user pilots run only the jobs of ${settings.account}.`);
  }
  if (requiredNodes.length > 0) {
    const absent = requiredNodes.filter((wanted) => !nodes.some(({ name }) => name === wanted));
    if (absent.length === 0) return notHelped(`It waits for ${someOf(requiredNodes)}, which it names.`);
    return never(`It names ${someOf(absent)}, and no pilot will be called so. Submit it without --nodelist.`);
  }
  if (extras.length > 0) return never(`It needs ${extras.join(" and ")}, which pilots do not offer.`);
  if (limitMinutes <= settings.jobHours * 60) return undefined;
  const [limit, most] = [duration(limitMinutes * 60), duration(settings.jobHours * 3600)];
  return never(`Its time limit is ${limit}, and a pilot outlasts only ${most}. Lower the limit, or raise jobHours.`);
}

function unmetFeatures(job: SlurmJob, choices: Features[] | undefined, offered: Features): Obstacle | undefined {
  if (choices === undefined) {
    return never(`Pilots cannot be chosen for the constraint ${job.demand.constraint}. Use only &, | and brackets.`);
  }
  if (choicesWithin(choices, offered).length > 0) return undefined;
  const lacking = [...new Set(choices.flat())].filter((name) => !offered.includes(name));
  return never(`Its constraint names ${someOf(lacking)}, which the settings do not have among their features.`);
}

/** Gives out what each array's throttle leaves. A requeued task is a record of its own, and shares the throttle. */
function throttles(jobs: readonly SlurmJob[]): (job: SlurmJob) => number {
  const used = new Map<string, number>();
  const use = (id: string, tasks: number) => used.set(id, (used.get(id) ?? 0) + tasks);
  for (const { array, state } of jobs) if (array && state !== "PENDING") use(array.id, 1);
  return ({ array }) => {
    if (!array) return 1;
    const tasks = Math.max(0, Math.min(array.tasks, (array.throttle ?? Infinity) - (used.get(array.id) ?? 0)));
    use(array.id, tasks);
    return tasks;
  };
}
