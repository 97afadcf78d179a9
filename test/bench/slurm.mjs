import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { startSlurmLab } from "../lab/slurm.mjs";
import { waitFor } from "../lab/wait.mjs";
import { output } from "../setup/command.mjs";
import { importServer, median } from "./measure.mjs";
import { slotAds, writeAds } from "./pools-ads.mjs";
import { timed } from "./pools-editor.mjs";

const INTERVAL_SECONDS = 10;
/** How far into the controller's pause each job arrives. */
const PHASES = [0.1, 0.3, 0.5, 0.7, 0.9];
const SLOTS = 20_000;

export async function* benchSlurm({ scratch }) {
  const lab = await startSlurmLab({ hosts: { head: { config: ["CLASSAD_LIFETIME = 86400"] } } });
  try {
    const settings = await lab.writeSettings({}, { controller: { interval: INTERVAL_SECONDS } });
    const env = { ...lab.envFor("pilot"), XDG_STATE_HOME: scratch };
    const command = (...args) => [lab.bundle, ...args, "--settings", settings, "--format", "json"];
    yield await benchStart(lab, scratch, () => spawn(process.execPath, command("run"), { env }));
    yield await benchLargePool(lab, () => output(process.execPath, command("slurm", "plan"), { env }));
  } finally {
    await lab.stop();
  }
}

async function benchStart(lab, scratch, startController) {
  const { pilotSubmitText } = await importServer(scratch, ["provision/slurm/pilot-submit"]);
  const input = pilotSubmitText(lab.settings, [{ cores: 1, memoryMiB: 1024, gpus: 0, features: [] }]);
  const [ours, theirs] = [[], []];
  for (const phase of PHASES) {
    theirs.push(await timeStart(lab, () => lab.output("condor_submit", [], { user: "pilot", input })));
    await clear(lab);

    const controller = startController();
    const exited = once(controller, "exit");
    try {
      let log = "";
      controller.stdout.on("data", (chunk) => (log += chunk));
      await waitFor("the first round", () => log.includes('"summary"'), { intervalMs: 20 });
      await delay(phase * INTERVAL_SECONDS * 1000);
      ours.push(await timeStart(lab));
    } finally {
      controller.kill();
      await exited;
    }
    await clear(lab);
  }
  const [mine, peer] = [median(ours), median(theirs)];
  const range = `${Math.min(...ours).toFixed(1)} to ${Math.max(...ours).toFixed(1)} s`;
  const what = `sbatch to running from no pilots, polling every ${INTERVAL_SECONDS} s (${range}), against submitting the pilot directly`;
  return { what, ours: mine, peer, unit: "s", atMost: (peer + INTERVAL_SECONDS) / peer };
}

async function timeStart(lab, supply) {
  const file = join(lab.shared, `started-${performance.now()}`);
  const ms = await timed(async () => {
    await lab.sbatch("alice", `touch ${file}`, "--time=5", "--mem=1024", "--output=/dev/null");
    await supply?.();
    await waitFor("the job to run", () => existsSync(file), { intervalMs: 20, timeoutMs: 120_000 });
  });
  return ms / 1000;
}

/** Back to no job, no pilot and no node. */
async function clear(lab) {
  const isEmpty = async (listing) => (await listing).trim() === "";
  const pilots = ["-constraint", 'PoolkeeperKind =?= "slurm"'];
  await waitFor("the job to end", () => isEmpty(lab.slurm("squeue", ["--noheader"])));
  await lab.output("condor_rm", pilots, { user: "pilot" });
  await waitFor("the pilot to leave", () => isEmpty(lab.output("condor_q", ["-allusers", ...pilots, "-af", "Owner"])));
  await waitFor("the slot to be free", () => isEmpty(lab.output("condor_status", ["-claimed", "-af", "Name"])));
}

/** No job is queued in HTCondor, so nothing contacts the made-up slots. */
async function benchLargePool(lab, plan) {
  await lab.stopDaemon("negotiator");
  const file = join(lab.shared, "slots.ads");
  writeAds(file, slotAds(SLOTS));
  await lab.output("condor_advertise", ["-tcp", "-multiple", "UPDATE_STARTD_AD", file], { user: "root" });
  const listed = async () => (await lab.output("condor_status", ["-af", "Name"])).split("\n").length;
  await waitFor("the collector to list every slot", async () => (await listed()) > SLOTS, { timeoutMs: 300_000 });
  await lab.sbatch("alice", "true", "--time=5");

  const [ours, theirs] = [[], []];
  for (let round = 0; round < 3; round++) {
    ours.push(await timed(async () => assert.equal(JSON.parse(await plan()).verdicts[0].outcome, "launching")));
    theirs.push(await timed(() => lab.output("sh", ["-c", "condor_status -long > /dev/null"])));
  }
  const what = `poolkeeper slurm plan on ${SLOTS} slots, against condor_status -long`;
  return { what, ours: median(ours), peer: median(theirs), unit: "ms", atMost: 1 };
}
