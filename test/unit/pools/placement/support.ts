import path from "node:path";
import { place } from "../../../../server/src/pools/placement/ranking";
import { workOfFile } from "../../../../server/src/pools/placement/work";
import { temporaryFolder } from "../../../support/temporary-folder";
import { free, sourceOf } from "../dashboard/support";

export const { signal } = new AbortController();

/** A partitionable slot of 8 cores and 8 GiB, with what it has left. */
export const machine = (name, cpus = 8, memory = 8192, more = {}) =>
  free(name, cpus, memory, {
    ...{ PartitionableSlot: true, TotalSlotCpus: 8, Disk: 1e8, TotalSlotDisk: 1e8 },
    ...{ Arch: "X86_64", OpSys: "LINUX", HasFileTransfer: true, FileSystemDomain: "site", ...more },
  });

export function workOf(text, others = {}) {
  const folder = temporaryFolder({ "job.sub": `executable = run.sh\n${text}\n`, "run.sh": "#!/bin/sh\n", ...others });
  return workOfFile(path.join(folder, "job.sub"));
}

export const snapshot = (name, parts) => ({ name, settings: { name, snapshot: name }, source: sourceOf(parts) });

export async function rankingOf(text, ...pools) {
  return (await place(await workOf(text), { pools, links: [], env: { USER: "alice" } }, signal)).ranking;
}
