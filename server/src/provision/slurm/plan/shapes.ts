import { count } from "../../../text/wording";
import type { Demand } from "../../../tools/slurm/records";
import type { Size } from "../model";

/** One way to lay a job out: what it takes of each of its nodes, the biggest first. */
export type Shape = readonly Size[];

/** Up to this many more nodes than its least, every number is tried for a job. After that, the steps grow. */
const EVERY_COUNT = 4;

const takesAllMemory = ({ memory }: Demand): boolean => memory.MiB === 0;

export const needsWholeNode = (demand: Demand): boolean => demand.exclusive || takesAllMemory(demand);

/** The numbers of nodes that are worth trying, the fewest first. The least is there even if it is over `most`. */
export function nodeCounts({ minNodes, maxNodes }: Demand, most: number): number[] {
  const last = Math.max(minNodes, Math.min(maxNodes, most));
  const counts = [];
  for (let nodes = minNodes; nodes < last; nodes += Math.ceil((nodes - minNodes + 1) / EVERY_COUNT)) counts.push(nodes);
  return [...counts, last];
}

export const wantsWholeMachine = (demand: Demand): boolean =>
  (demand.exclusive && !demand.sharesWithOwn) || takesAllMemory(demand);

/** What the node at `index` gets, if `total` is spread evenly. */
const shareOf = (total: number, nodes: number, index: number): number =>
  Math.max(1, Math.ceil((total - index) / nodes));

/** Spreads the job evenly. */
export function shapeOn(nodes: number, demand: Demand): Shape {
  return Array.from({ length: nodes }, (_, index) => partOf(demand, shareOf(demand.tasks, nodes, index), nodes, index));
}

/** The least that the node at `index` must have for so many tasks. Any memory will do for `--mem=0`. */
export function partOf(demand: Demand, tasks: number, nodes: number, index: number): Size {
  const { perNode, perTask, perJob } = demand.gpus;
  const gpus = Math.max(perNode, perTask * tasks, perJob > 0 ? shareOf(perJob, nodes, index) : 0);
  const cores = Math.max(tasks * demand.cpusPerTask, demand.minCpusPerNode, gpus * demand.cpusPerGpu);
  const units = { node: 1, cpu: cores, gpu: Math.max(gpus, 1) }[demand.memory.per];
  return { cores, gpus, memoryMiB: units * demand.memory.MiB };
}

/** "2 nodes, 8 CPUs, 3072 MiB a node, 1 GPU a node". */
export function describeDemand(demand: Demand): string {
  const { minNodes, memory, gpus, constraint, exclusive } = demand;
  const cpus = shapeOn(minNodes, demand).reduce((sum, { cores }) => sum + cores, 0);
  const unit = { node: "node", cpu: "CPU", gpu: "GPU" }[memory.per];
  const parts = [
    minNodes > 1 && count(minNodes, "node"),
    count(cpus, "CPU"),
    takesAllMemory(demand) ? "all of a node's memory" : `${memory.MiB} MiB a ${unit}`,
    gpus.perNode > 0 && `${count(gpus.perNode, "GPU")} a node`,
    gpus.perTask > 0 && `${count(gpus.perTask, "GPU")} a task`,
    gpus.perJob > 0 && count(gpus.perJob, "GPU"),
    constraint !== "" && `features ${constraint}`,
    exclusive && "exclusive",
  ];
  return parts.filter((part) => part !== false).join(", ");
}
