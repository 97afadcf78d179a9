import { amount, type Fields, positive, text, words } from "./fields";
import { expandHostList } from "./host-list";
import type { Demand } from "./records";
import { gpusIn, resourcesIn } from "./resources";

export function demandOf(job: Fields): Demand {
  // node_count is the top of a range, or Slurm's guess from the placeholders' size. Only this has the least.
  const askedNodes = Number(/\bnode=(\d+)/.exec(text(job.tres_req_str))?.[1] ?? positive(job.node_count) ?? 1);
  const tasksPerNode = positive(job.tasks_per_node);
  const tasks = positive(job.tasks) ?? askedNodes * (tasksPerNode ?? 1);
  const minNodes = Math.max(1, askedNodes, Math.ceil(tasks / (tasksPerNode ?? Infinity)));
  const usefulNodes = tasksPerNode === undefined ? Math.max(tasks, positive(job.node_count) ?? 1) : minNodes;
  const minCpusPerNode = positive(job.minimum_cpus_per_node) ?? 1;
  return {
    minNodes,
    maxNodes: Math.max(minNodes, Math.min(usefulNodes, positive(job.max_nodes) ?? Infinity)),
    tasks,
    // 22.05 leaves it null even where it was given.
    cpusPerTask:
      positive(job.cpus_per_task) ??
      (tasks <= minNodes ? minCpusPerNode : Math.ceil((positive(job.cpus) ?? 1) / tasks)),
    minCpusPerNode,
    cpusPerGpu: gpusIn(text(job.cpus_per_tres)),
    memory: memoryOf(job),
    gpus: {
      perNode: gpusIn(text(job.tres_per_node)),
      perTask: gpusIn(text(job.tres_per_task)),
      perJob: gpusIn(text(job.tres_per_job)),
    },
    constraint: text(job.features),
    exclusive: words(job.shared).some((sharing) => sharing !== "oversubscribe" && sharing !== "shared"),
    ...(words(job.shared).some((sharing) => ["user", "mcs", "topo"].includes(sharing)) && { sharesWithOwn: true }),
    limitMinutes: positive(job.time_limit),
    licences: resourcesIn(text(job.licenses).replaceAll("|", ",")),
    ...(text(job.licenses).includes("|") && { anyLicence: true }),
    requiredNodes: expandHostList(text(job.required_nodes)),
    excludedNodes: expandHostList(text(job.excluded_nodes)),
    extras: extrasOf(job),
  };
}

function memoryOf(job: Fields): Demand["memory"] {
  const perGpu = gpusIn(text(job.memory_per_tres));
  if (perGpu > 0) return { per: "gpu", MiB: perGpu };
  const perCpu = positive(job.memory_per_cpu);
  return perCpu === undefined ? { per: "node", MiB: amount(job.memory_per_node) ?? 0 } : { per: "cpu", MiB: perCpu };
}

function extrasOf(job: Fields): string[] {
  const extras = [job.tres_per_node, job.tres_per_task, job.tres_per_job]
    .flatMap((list) => resourcesIn(text(list)))
    .filter(({ name, amount }) => name !== "gpu" && name !== "cpu" && amount > 0)
    .map(({ name }) => `the resource ${name}`);
  if (text(job.tres_per_socket) !== "") extras.push("resources for each socket");
  if (text(job.resv_name) !== "") extras.push(`the reservation ${text(job.resv_name)}`);
  if (positive(job.het_job_id) !== undefined) extras.push("a start together with the rest of a heterogeneous job");
  return [...new Set(extras)];
}
