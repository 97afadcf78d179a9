import { type Command, InvalidArgumentError, Option } from "commander";
import path from "node:path";
import type { Release } from "../../../catalog/release";
import { messageOf } from "../../../pools/errors";
import { DEFAULT_CAP_PERCENT, parseCap } from "../../../pools/planner/cap";
import { checkGoal, type DrainRequest, type Goal } from "../../../pools/planner/goal";
import { roomFor, roomForQueued } from "../../../pools/planner/read";
import type { AdSource } from "../../../pools/sources/source";
import { UsageError } from "../../../text/errors";
import { readJob } from "../../match/job";
import { mebibytes, wholeNumber } from "../../numbers";
import type { ReleaseOptions } from "../../release-option";
import type { ChangeOptions } from "../change";

export interface PlannerFlags extends ChangeOptions, ReleaseOptions {
  readonly machines?: number;
  readonly cores?: number;
  readonly memory?: number;
  readonly gpus?: number;
  readonly constraint?: string;
  readonly group?: string;
  readonly job?: string;
  readonly soonest?: boolean;
  readonly cap?: string;
  readonly quick?: boolean;
  readonly fast?: boolean;
  readonly reason?: string;
  readonly follow: boolean;
}

const JOB_ID = /^(?:[^/]+#)?\d+(?:\.\d+)?$/;

export function withPlannerOptions(command: Command): Command {
  const ofMachines = (flags: string, description: string) => new Option(flags, description).conflicts(["group", "job"]);
  return command
    .addOption(ofMachines("--machines <count>", "goal: so many whole machines").argParser(wholeNumber))
    .addOption(ofMachines("--cores <count>", "each with at least so many cores").argParser(wholeNumber))
    .addOption(ofMachines("--memory <size>", "each with at least so much memory, such as 256G").argParser(mebibytes))
    .addOption(ofMachines("--gpus <count>", "each with at least so many GPUs").argParser(wholeNumber))
    .addOption(ofMachines("--constraint <expr>", "each with a slot for which this is true, once it is empty"))
    .addOption(
      new Option("--group <attribute[=value]>", "goal: a whole group: Rack=r12, or the best Rack").conflicts("job"),
    )
    .option("--job <id-or-file>", "goal: room for an idle job, or for that of a submit file")
    .option("--soonest", "choose those that are free soonest, not those that lose the least work")
    .option("--cap <cores-or-share>", `the most that may be draining at once (default: ${DEFAULT_CAP_PERCENT}%)`, cap)
    .addOption(new Option("--quick", "evict the jobs at once, with time to shut down").conflicts("fast"))
    .option("--fast", "kill the jobs at once")
    .option("--reason <text>", "added to the slots' DrainReason")
    .option("--no-follow", "return once the drains have begun");
}

export async function requestOf(flags: PlannerFlags, source: AdSource, release: Release, signal: AbortSignal) {
  const { job, soonest, quick, fast, reason: note } = flags;
  const queued = job !== undefined && JOB_ID.test(job) && (await roomForQueued(source, job, signal));
  const goal = queued || (job === undefined ? goalOf(flags) : roomFor(path.basename(job), await readJob(job, release)));
  const speed = fast ? "fast" : quick ? "quick" : "graceful";
  return { goal, objective: soonest ? "soonest" : "least-loss", speed, cap: flags.cap, note } satisfies DrainRequest;
}

function goalOf({ machines: count, cores, memory: memoryMiB, gpus, constraint, group }: PlannerFlags): Goal {
  const [, attribute, value] = /^([^=]*)(?:=(.*))?$/s.exec(group ?? "") ?? [];
  if (group === undefined && count === undefined) throw new UsageError("Give a goal: --machines, --group or --job.");
  const goal: Goal =
    count === undefined
      ? { kind: "group", attribute: attribute ?? "", value }
      : { kind: "machines", count, cores, memoryMiB, gpus, constraint };
  try {
    checkGoal(goal);
    return goal;
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

function cap(text: string): string {
  try {
    parseCap(text);
    return text;
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}
