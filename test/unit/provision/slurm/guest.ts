import { slurmSchema } from "../../../../server/src/pools/settings/slurm";
import { NOW } from "../../pools/planner/pool";

export const settingsWith = (more = {}) =>
  slurmSchema.parse({ name: "g", account: "pilot", partition: "p", caps: { pilots: 10, cores: 100 }, ...more });

export const pilot = (id, cores, more = {}) => ({
  ...{ id, node: `g-${id.replace(".", "x")}`, state: "queued", submittedAt: NOW - 600 },
  ...{ cores, memoryMiB: 128, gpus: 0, features: [], ...more },
});

/** What a slot needs for a pilot's own requirements. */
export const LINUX = {
  ...{ Arch: "X86_64", OpSys: "LINUX", HasFileTransfer: true, Disk: 1e6, TotalSlotDisk: 1e6, Requirements: "=START" },
  ...{ START: true, MachineResources: "Cpus Memory Disk GPUs", GPUs: 0, TotalSlotGPUs: 0 },
};
