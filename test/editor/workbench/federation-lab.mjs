import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { submitBatch } from "../../lab/jobs.mjs";
import { waitFor } from "../../lab/wait.mjs";

/** So that a pool that is cut off is soon given up. */
const DEADLINE_SECONDS = 10;

/** Gives the editor the pools and links that the recipe wrote. */
export function writeFederation({ sandbox }, { pools, links }) {
  const settings = { version: 1, pools: pools.map((pool) => ({ ...pool, deadline: DEADLINE_SECONDS })), links };
  return writeFile(join(sandbox.folder, "poolkeeper.jsonc"), JSON.stringify(settings));
}

/** Of alice's jobs, one runs at home, one flocks to the cluster, one is routed outside, and one fits nowhere. */
export async function spreadJobs(lab) {
  const on = (host) => ({ requirements: `Machine == "${host}.lab.test"` });
  const running = { owner: "alice", state: "running", host: "desk" };
  await submitBatch(lab, { ...running, submit: on("desk") });
  await submitBatch(lab, { ...running, submit: on("node") });
  await submitBatch(lab, { ...running, submit: { request_cpus: 6, "+WantPool": '"outside"' } });
  await submitBatch(lab, { ...running, state: "idle", submit: on("nowhere") });
  for (const host of ["desk", "head", "partner"]) {
    await waitFor(`a job to run in the pool of ${host}`, async () =>
      (await lab.output("condor_status", ["-af", "Activity"], { host })).includes("Busy"),
    );
  }
}
