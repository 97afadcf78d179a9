/** sbatch's options, each with what we must read from them, where the default is 100 MiB a CPU and an hour. */
const PLAIN = {
  minNodes: 1,
  maxNodes: 1,
  tasks: 1,
  cpusPerTask: 1,
  minCpusPerNode: 1,
  cpusPerGpu: 0,
  memory: { per: "cpu", MiB: 100 },
  gpus: { perNode: 0, perTask: 0, perJob: 0 },
  constraint: "",
  exclusive: false,
  limitMinutes: 60,
  licences: [],
  requiredNodes: [],
  excludedNodes: [],
  extras: [],
};

const gpus = (asked) => ({ gpus: { ...PLAIN.gpus, ...asked } });
const SCATTERED = Array.from({ length: 30 }, (_, index) => index * index).join(",");

export const REQUESTS = [
  ["-n1", {}],
  ["-n6", { tasks: 6, maxNodes: 6 }],
  ["-c3 --mem=1G", { cpusPerTask: 3, minCpusPerNode: 3, memory: { per: "node", MiB: 1024 } }],
  [
    "-n2 -c2 --mem-per-cpu=300",
    { tasks: 2, maxNodes: 2, cpusPerTask: 2, minCpusPerNode: 2, memory: { per: "cpu", MiB: 300 } },
  ],
  ["-N2 --ntasks-per-node=2", { minNodes: 2, maxNodes: 2, tasks: 4, minCpusPerNode: 2 }],
  ["-n6 --ntasks-per-node=2", { minNodes: 3, maxNodes: 3, tasks: 6, minCpusPerNode: 2 }],
  ["-N2 -n5", { minNodes: 2, maxNodes: 2, tasks: 5 }],
  ["-N2-4", { minNodes: 2, maxNodes: 4, tasks: 2 }],
  ["-N2-4 -c2", { minNodes: 2, maxNodes: 4, tasks: 2, cpusPerTask: 2, minCpusPerNode: 2 }],
  ["--exclusive", { exclusive: true }],
  ["--oversubscribe", {}],
  ["--mem=0", { memory: { per: "node", MiB: 0 } }],
  ["--time=20", { limitMinutes: 20 }],
  ["--constraint=fast|big", { constraint: "fast|big" }],
  ["--gres=gpu", gpus({ perNode: 1 })],
  ["--gpus-per-node=2 --mem-per-gpu=500", { ...gpus({ perNode: 2 }), memory: { per: "gpu", MiB: 500 } }],
  ["--gpus=3", { ...gpus({ perJob: 3 }), maxNodes: 2 }],
  ["--gpus=1 --cpus-per-gpu=2", { ...gpus({ perJob: 1 }), cpusPerGpu: 2 }],
  ["-n2 --gpus-per-task=1", { ...gpus({ perTask: 1 }), tasks: 2, maxNodes: 2 }],
  ["--licenses=solver:2", { licences: [{ name: "solver", amount: 2 }] }],
  ["--nodelist=guest-placeholder1", { requiredNodes: ["guest-placeholder1"] }],
  ["--exclude=guest-placeholder[1-2]", { excludedNodes: ["guest-placeholder1", "guest-placeholder2"] }],
  ["--array=1-19:2%3", {}, { tasks: 10, throttle: 3 }],
  [`--array=${SCATTERED}`, {}, { tasks: 30 }],
].map(([options, demand, array]) => ({ options, demand: { ...PLAIN, ...demand }, array }));

export const PLAIN_DEMAND = PLAIN;
