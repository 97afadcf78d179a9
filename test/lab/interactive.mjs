/** A pool for notebooks: one machine, to be filled by batch jobs with a long queue behind them. */
import { startLab } from "./index.mjs";
import { submitBatch } from "./jobs.mjs";
import { addCommand, READ_RECIPE_FILES, writeSettings } from "./product.mjs";
import { waitFor } from "./wait.mjs";

const WAITING_JOBS = 200;

/** `config` adds lines on `node1`, which is the whole pool. `hosts` adds hosts. Other options are `startLab`'s. */
export async function startInteractiveLab({ config = [], hosts, ...options } = {}) {
  const daemons = ["collector", "negotiator", "schedd", "startd"];
  const node1 = { daemons, config: [READ_RECIPE_FILES, "NUM_CPUS = 8", "MEMORY = 16384", ...config] };
  const lab = await startLab({ hosts: { node1, ...hosts }, jobs: [] }, { mode: "namespaces", ...options });
  await addCommand(lab);
  lab.writeSettings = (settings) => writeSettings(lab, settings);
  lab.fill = (cores) => fill(lab, cores);
  return lab;
}

/** Queues a long batch of bob's, and waits until it has taken so many cores. */
async function fill(lab, cores) {
  await submitBatch(lab, { owner: "bob", state: "idle", count: WAITING_JOBS, submit: { batch_name: "batch" } });
  // The collector hears of a job later than the schedd does.
  const busy = ["-constraint", 'Activity == "Busy" && regexp("^bob@", RemoteUser)', "-af", "Name"];
  await waitFor(`the batch to take ${cores} cores`, async () => {
    return (await lab.output("condor_status", busy)).split("\n").filter(Boolean).length >= cores;
  });
}
