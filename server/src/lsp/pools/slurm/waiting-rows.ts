import { partition } from "../../../pools/model/group";
import type { Joined } from "../../../provision/slurm/join";
import type { Launch, Verdict } from "../../../provision/slurm/model";
import { describeDemand } from "../../../provision/slurm/plan/shapes";
import { describeSize } from "../../../provision/slurm/plan/size";
import { count } from "../../../text/wording";
import type { RowStatus } from "../../protocol";
import { type Branch, joinBranches, listBranch, mapBranch, type TreeNode } from "../views/branch";
import { joinLines, joinParts, timeOf } from "../views/wording";
import type { SeenPilot } from "./pilot-rows";

type Waiting = Joined["waiting"][number];

/** Where the pilots that are meant for a job are found. */
interface Supply {
  readonly pilots: readonly SeenPilot[];
  readonly launches: readonly Launch[];
  readonly toNode: (pilot: SeenPilot) => TreeNode;
}

/** Those that need the admin come first, or they would be lost among thousands. */
const OUTCOMES: Record<Verdict["outcome"], { readonly words: string; readonly status: RowStatus }> = {
  never: { words: "cannot run", status: "failed" },
  "backing-off": { words: "backing off", status: "warning" },
  capped: { words: "over the caps", status: "held" },
  launching: { words: "without pilots", status: "idle" },
  covered: { words: "covered", status: "idle" },
  "not-helped": { words: "waiting for something else", status: "idle" },
};

/** Without a supply, the jobs are as Slurm alone has them. */
export function waitingNode(waiting: readonly Waiting[], supply?: Supply): TreeNode {
  const byOutcome = partition(waiting, ({ verdict }) => verdict?.outcome ?? "");
  const groups = Object.entries(OUTCOMES).flatMap(([outcome, { words }]) => {
    const jobs = byOutcome.get(outcome);
    return jobs ? { words, jobs } : [];
  });
  const ordered = [...groups.flatMap(({ jobs }) => jobs), ...(byOutcome.get("") ?? [])];
  const byId = new Map(ordered.map((each) => [each.job.id, each]));
  const meantFor = supply && indexSupply(supply);
  return {
    kind: "batch",
    status: "ok",
    label: "Waiting jobs",
    description:
      groups.map(({ words, jobs }) => `${tasksOf(jobs)} ${words}`).join(", ") || count(tasksOf(waiting), "job"),
    branch: () => mapBranch(byId, (each) => jobNode(each, meantFor?.(each))),
  };
}

function tasksOf(waiting: readonly Waiting[]): number {
  return waiting.reduce((sum, { job }) => sum + (job.array?.tasks ?? 1), 0);
}

function jobNode({ job, verdict }: Waiting, meant: Branch | undefined): TreeNode {
  const { id, name, user, reason, submittedAt } = job;
  const outcome = verdict && OUTCOMES[verdict.outcome];
  return {
    kind: "job",
    status: outcome?.status ?? "idle",
    label: `${id} ${name}`,
    description: joinParts(user, outcome?.words ?? reason, verdict?.reason),
    tooltip: joinLines(
      `Slurm job ${id} of ${user}, submitted ${timeOf(new Date(submittedAt * 1000))}`,
      `It asks for ${describeDemand(job.demand)}`,
      verdict?.reason,
      `Slurm's reason: ${reason}`,
    ),
    ...(meant && meant.size > 0 && { branch: () => meant }),
  };
}

/** The pilots in the queue that are counted for a job, and then those that the plan would launch for it. */
function indexSupply({ pilots, launches, toNode }: Supply): (waiting: Waiting) => Branch {
  const byId = new Map(pilots.map((seen) => [seen.pilot.id, seen]));
  const byJob = partition(
    launches.flatMap((launch) => launch.jobs.map((job) => ({ job, launch }))),
    ({ job }) => job,
  );
  return ({ job, verdict }) => {
    const queued = (verdict?.pilots ?? []).flatMap((id) => byId.get(id) ?? []);
    const planned = (byJob.get(job.id) ?? []).flatMap(({ launch }) => launch.pilots);
    return joinBranches(
      listBranch(queued, ({ pilot }) => pilot.id, toNode),
      mapBranch(partition(planned, describeSize), ({ length }, size) => ({
        kind: "pilot",
        status: "done",
        label: `${count(length, "pilot")} to launch`,
        description: size,
      })),
    );
  };
}
