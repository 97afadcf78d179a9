import { jobTarget } from "../../../pools/actions/targets";
import type { Joined, Standing } from "../../../provision/slurm/join";
import type { Pilot } from "../../../provision/slurm/model";
import { describeSize } from "../../../provision/slurm/plan/size";
import type { SlurmJob, SlurmNode } from "../../../tools/slurm/records";
import type { RowStatus } from "../../protocol";
import { listBranch, type TreeNode } from "../views/branch";
import { jobDocuments, type Place } from "../views/job-rows";
import { joinLines, joinParts, timeOf } from "../views/wording";

/** While Slurm cannot be seen, one that runs is only known to run. */
export type SeenPilot = Omit<Joined["pilots"][number], "standing"> & { readonly standing: Standing | Pilot["state"] };

type SeenNode = Pick<Joined["otherNodes"][number], "node" | "jobs">;

const STATUSES: Record<SeenPilot["standing"], RowStatus> = {
  queued: "idle",
  held: "held",
  starting: "loading",
  running: "ok",
  idle: "ok",
  busy: "busy",
  retiring: "draining",
  leaving: "done",
  unusable: "warning",
};

const FEW_JOBS = 4;

/** Retiring takes both systems, and is done only once. */
const NOT_TO_RETIRE: readonly SeenPilot["standing"][] = ["running", "retiring", "leaving"];

export function pilotNode(place: Place, { pilot, node, jobs, standing }: SeenPilot): TreeNode {
  const { id, state, machine, features, holdReason, submittedAt, startedAt } = pilot;
  const { ad, errorOutput } = jobDocuments(place, pilot);
  return {
    kind: "pilot",
    status: STATUSES[standing],
    label: pilot.node,
    description: joinParts(standing, holdReason, describeSize(pilot), machine, `job ${id}`),
    tooltip: joinLines(
      `HTCondor job ${id} at ${place.schedd}`,
      `${startedAt === undefined ? "Submitted" : "Started"} ${timeOf(new Date((startedAt ?? submittedAt) * 1000))}`,
      machine && `On ${machine}`,
      features.length > 0 && `Features: ${features.join(", ")}`,
      holdReason && `Held: ${holdReason}`,
      node && describeNode(node),
    ),
    waiting: state === "queued" || state === "held" ? jobTarget(place.schedd, id) : undefined,
    // All that a pilot says goes to its standard error, which ends with it.
    documents: state === "running" ? { ad, errorOutput } : { ad },
    ...(!NOT_TO_RETIRE.includes(standing) && { commands: ["retirePilot"], target: id }),
    ...jobsBelow(jobs),
  };
}

/** As Slurm alone has it. */
export function nodeNode({ node, jobs }: SeenNode): TreeNode {
  const { name, cpus, memoryMiB, gpus } = node;
  return {
    kind: "machine",
    status: jobs.length > 0 ? "busy" : "ok",
    label: name,
    description: joinParts(statesOf(node), describeSize({ cores: cpus, memoryMiB, gpus })),
    tooltip: describeNode(node),
    ...jobsBelow(jobs),
  };
}

export function staleNode(seen: SeenNode): TreeNode {
  return {
    ...nodeNode(seen),
    status: "warning",
    description: joinParts("its pilot has gone", statesOf(seen.node)),
    commands: ["retirePilot"],
    target: seen.node.name,
  };
}

function statesOf({ states }: SlurmNode): string {
  // Every pilot's node is dynamic.
  const told = states.filter((state) => !state.startsWith("DYNAMIC"));
  return told.join(", ").toLowerCase().replaceAll("_", " ");
}

function describeNode(node: SlurmNode): string {
  const { name, allocatedCpus, cpus, reason } = node;
  return joinLines(`Slurm node ${name}: ${statesOf(node)}, ${allocatedCpus} of ${cpus} CPUs in use`, reason);
}

function jobsBelow(jobs: readonly SlurmJob[]): Pick<TreeNode, "branch" | "expanded"> {
  if (jobs.length === 0) return {};
  return { branch: () => listBranch(jobs, ({ id }) => id, placedJobNode), expanded: jobs.length <= FEW_JOBS };
}

function placedJobNode({ id, name, user, state, nodes }: SlurmJob): TreeNode {
  return {
    kind: "job",
    status: state === "RUNNING" ? "busy" : "idle",
    label: `${id} ${name}`,
    description: joinParts(state.toLowerCase(), user, nodes.length > 1 && `${nodes.length} nodes`),
    tooltip: `Slurm job ${id} of ${user}`,
  };
}
