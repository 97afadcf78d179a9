/** Small worlds for the plan, with everything that a test does not mention filled in. */
import { slurmSchema } from "../../../../../server/src/pools/settings/slurm";
import { PLAIN_DEMAND } from "../../../../support/slurm-requests.mjs";

export const NOW = 1_000_000;
export const ago = (minutes) => NOW - minutes * 60;
export const size = (cores, memoryMiB = cores * 1024, gpus = 0) => ({ cores, memoryMiB, gpus });
export const onNodes = (nodes, cpusPerTask = 1) => ({ minNodes: nodes, maxNodes: nodes, tasks: nodes, cpusPerTask });

export function job(id, demand = {}, more = {}) {
  const { submittedAt = NOW } = more;
  const plain = { name: "job", user: "alice", partitions: ["guest"], state: "PENDING", reason: "ReqNodeNotAvail" };
  const times = { submittedAt, eligibleAt: submittedAt };
  return { id: String(id), ...plain, ...times, nodes: [], demand: { ...PLAIN_DEMAND, ...demand }, ...more };
}

export function machine(cores, free = cores, more = {}) {
  return { machine: "m", partitionable: true, total: size(cores), free: size(free), features: [], ...more };
}

export function pilot(cluster, cores, more = {}) {
  const names = { id: `${cluster}.0`, node: `g-${cluster}x0` };
  return { ...names, ...size(cores), features: [], state: "queued", submittedAt: NOW, ...more };
}

export function nodeOf({ node, cores, memoryMiB, gpus, features, startedAt = NOW }, more = {}) {
  const unused = { states: ["IDLE"], allocatedCpus: 0, allocatedMemoryMiB: 0, allocatedGpus: 0, lastBusy: startedAt };
  return { name: node, partitions: ["guest"], cpus: cores, memoryMiB, gpus, features, startedAt, ...unused, ...more };
}

export function world({ settings, ...rest } = {}) {
  const plain = { name: "g", account: "pilot", partition: "guest", caps: { pilots: 10, cores: 64 } };
  const empty = { now: NOW, jobs: [], nodes: [], pilots: [], capacity: [machine(16), machine(16)] };
  return { ...empty, ...rest, settings: slurmSchema.parse({ ...plain, ...settings }) };
}
