import { figuresOf } from "../../../../server/src/pools/dashboard/figures";
import { surveyOnce } from "../../../../server/src/pools/dashboard/survey";
import { SnapshotSource } from "../../../../server/src/pools/sources/snapshot";
import { temporaryFolder } from "../../../support/temporary-folder";
import { adsText, SLOT_POLICY } from "../../../support/varied-pool.mjs";

let clusters = 0;

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A partitionable slot of 8 GiB, with what it has left. */
export const free = (Machine, Cpus, Memory = 8192, more = {}) => ({
  ...{ Name: `slot1@${Machine}`, Machine, SlotType: "Partitionable", State: "Unclaimed", Cpus, Memory },
  ...{ TotalSlotMemory: 8192, ...SLOT_POLICY, ...more },
});

export const claimed = (Machine, RemoteUser, Cpus, more = {}) => ({
  ...{ Name: `slot1_${++clusters}@${Machine}`, Machine, SlotType: "Dynamic", State: "Claimed" },
  ...{ RemoteUser, Cpus, Memory: 1024, ...more },
});

export const job = (JobStatus, more = {}) => ({
  ...{ GlobalJobId: `ap#${++clusters}.0#1`, ClusterId: clusters, ProcId: 0, JobStatus, Owner: "alice", Cmd: "run" },
  ...{ RequestCpus: 1, RequestMemory: 1024, Requirements: true, ...more },
});

export function sourceOf(parts) {
  const all = { slots: [], jobs: [], history: [], daemons: [{ MyType: "Scheduler", Name: "ap" }], ...parts };
  const recorded = Object.entries(all).filter(([, ads]) => ads);
  return new SnapshotSource(
    temporaryFolder(Object.fromEntries(recorded.map(([part, ads]) => [`${part}.ads`, adsText(ads)]))),
  );
}

export const survey = (source, name = "a") =>
  surveyOnce({ name, settings: { name }, source }, true, new AbortController().signal);

/** Of pools that are given by their ads. */
export async function figuresFor(...pools) {
  return figuresOf(await Promise.all(pools.map((parts, index) => survey(sourceOf(parts), `pool${index}`))));
}
