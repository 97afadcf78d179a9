import { count } from "../../../text/wording";
import type { Demand } from "../../../tools/slurm/records";
import type { Size } from "../model";

/** One way to lay a job out: what it takes of each of its nodes, the biggest first. */
export type Shape = readonly Size[];

/** Up to this many more nodes than its least, every number is tried for a job. After that, the steps grow. */
const EVERY_COUNT = 4;

export const takesAllMemory = ({ memory }: Demand): boolean => memory.MiB === 0;

export const needsWholeNode = (demand: Demand): boolean => demand.exclusive || takesAllMemory(demand);

/** The numbers of nodes that are worth trying, the fewest first. The least is there even if it is over `most`. */
export function nodeCounts({ minNodes, maxNodes }: Demand, most: number): number[] {
  const last = Math.max(minNodes, Math.min(maxNodes, most));
  const counts = [];
  for (let nodes = minNodes; nodes < last; nodes += Math.ceil((nodes - minNodes + 1) / EVERY_COUNT)) counts.push(nodes);
  return [...counts, last];
}

/** Spreads the job evenly. One that takes whatever memory its node has gets `memoryPerCore`. */
export function shapeOn(nodes: number, demand: Demand, memoryPerCore: number): Shape {
  const { memory, gpus: asked } = demand;
  return Array.from({ length: nodes }, (_, index) => {
    const share = (total: number) => Math.max(1, Math.ceil((total - index) / nodes));
    const tasks = share(demand.tasks);
    const gpus = Math.max(asked.perNode, asked.perTask * tasks, asked.perJob > 0 ? share(asked.perJob) : 0);
    const cores = Math.max(tasks * demand.cpusPerTask, demand.minCpusPerNode, gpus * demand.cpusPerGpu);
    const units = { node: 1, cpu: cores, gpu: Math.max(gpus, 1) }[memory.per];
    return { cores, gpus, memoryMiB: takesAllMemory(demand) ? cores * memoryPerCore : units * memory.MiB };
  });
}

/** "2 nodes, 8 CPUs, 3072 MiB a node, 1 GPU a node". */
export function describeDemand(demand: Demand): string {
  const { minNodes, memory, gpus, constraint, exclusive } = demand;
  const cpus = shapeOn(minNodes, demand, 0).reduce((sum, { cores }) => sum + cores, 0);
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
