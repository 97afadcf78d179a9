import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { submitBatch } from "../lab/jobs.mjs";
import { startNotebookLab } from "../lab/notebooks.mjs";
import { waitFor } from "../lab/wait.mjs";
import { median } from "./measure.mjs";
import { timed } from "./pools-editor.mjs";

/** Each start under the defaults takes a negotiator's whole pause. */
const [ROUNDS, DEFAULT_ROUNDS] = [7, 5];
const BATCH_CORES = 4;
const TAG = { "MY.PoolkeeperKind": '"interactive"', "MY.PoolkeeperName": '"bench"' };
const ALICE = { user: "alice" };

export async function* benchInteractive() {
  const config = [`NUM_CPUS = ${1 + 2 * ROUNDS + BATCH_CORES}`, "UPDATE_INTERVAL = 300"];
  const lab = await startNotebookLab({ config });
  try {
    await lab.follow(lab.recipe({ cores: 1, memoryMiB: 1024 }));
    for (const submit of [TAG, { batch_name: "bare" }]) {
      await waitFor(
        "placeholders",
        await submitBatch(lab, { owner: "alice", state: "running", count: ROUNDS, submit }),
      );
    }
    await lab.fill(BATCH_CORES);

    const tuned = await onReservedSlot(lab, ROUNDS);
    await undoTuning(lab);
    const usual = await onReservedSlot(lab, DEFAULT_ROUNDS);
    const { ours, bare } = await throughPlaceholders(lab);

    const againstUsual = ["a reserved slot under HTCondor's defaults", usual];
    yield figure(["a reserved slot that the recipe tuned", tuned], againstUsual, 1 / 4);
    yield figure(["poolkeeper now", ours], againstUsual, 1 / 4);
    yield figure(["poolkeeper now", ours], ["a bare condor_submit and condor_now", bare], 1.3);
  } finally {
    await lab.stop();
  }
}

function figure(ours, peer, atMost) {
  const describe = ([name, runs]) => `${name} (${Math.min(...runs).toFixed(0)} to ${Math.max(...runs).toFixed(0)} ms)`;
  const what = `Submission to running on a full pool: ${describe(ours)}, against ${describe(peer)}`;
  return { what, ours: median(ours[1]), peer: median(peer[1]), unit: "ms", atMost };
}

/** From before `submit` is given a submit file until the job's own program runs. */
async function timeStart(lab, submit, ...lines) {
  const file = join(lab.shared, `started-${performance.now()}`);
  const input = [
    ...["executable = /bin/sh", `arguments = "-c ': >${file}; exec sleep 3600'"`, "transfer_executable = false"],
    ...["should_transfer_files = yes", "request_memory = 256 MB", "request_disk = 1 MB", ...lines, "queue\n"],
  ].join("\n");
  const running = () => waitFor("the job to run", () => existsSync(file), { intervalMs: 10, timeoutMs: 120_000 });
  const [ms] = await Promise.all([timed(running), submit(input)]);
  return ms;
}

/** Back to back: each job is submitted as soon as the last has given up its claim, which it would otherwise inherit. */
async function onReservedSlot(lab, rounds) {
  const submit = (input) => lab.output("condor_submit", [], { ...ALICE, input });
  const runs = [];
  for (let round = 0; round < rounds; round++) {
    runs.push(await timeStart(lab, submit, "MY.IsNotebook = true"));
    await waitFor("the claim to show", async () => (await lab.slots("NotebookSlot && DynamicSlot", "Name")).length > 0);
    await lab.output("condor_rm", ["-constraint", "IsNotebook"], ALICE);
    await waitFor(
      "the slot to be free",
      async () => (await lab.slots("NotebookSlot", "Cpus", "State")).join() === "1 Unclaimed",
    );
  }
  return runs;
}

/** Leaves only the recipe's file for the slots. */
async function undoTuning(lab) {
  const script = "cd /etc/condor/poolkeeper.d && rm *-negotiator.conf *-schedd.conf && condor_reconfig";
  await lab.output("sh", ["-c", script], { user: "root" });
  const has = async (daemon, knob, value) => (await lab.output("condor_config_val", [daemon, knob])) === `${value}\n`;
  await waitFor("the negotiator's defaults", () => has("-negotiator", "NEGOTIATOR_CYCLE_DELAY", 20));
  await waitFor("the schedd's defaults", () => has("-schedd", "SCHEDD_MIN_INTERVAL", 5));
}

/** In turns. The jobs stay, so that the pool is full throughout, and they may not have the reserved slot. */
async function throughPlaceholders(lab) {
  const listing = await lab.output("condor_q", ["-constraint", 'JobBatchName == "bare"', "-af:j", '""'], ALICE);
  const now = async (input) => {
    const { status, stderr } = await lab.poolkeeper(["now", "--yes", "--must-start"], { ...ALICE, input });
    assert.equal(status, 0, stderr);
  };
  const script = 'job=$(condor_submit -terse -) && condor_now "${job%% *}" "$1"';
  const [ours, bare] = [[], []];
  for (const victim of listing.match(/\d+\.\d+/g)) {
    bare.push(await timeStart(lab, (input) => lab.output("sh", ["-c", script, "-", victim], { ...ALICE, input })));
    await lab.output("condor_rm", [victim], ALICE);
    ours.push(await timeStart(lab, now));
  }
  return { ours, bare };
}
