// Stages each cause of a slow start on real daemons, and asks the built command where the wait goes.
import { join } from "node:path";
import { afterAll, beforeEach, expect, it, onTestFinished } from "vitest";
import { startInteractiveLab } from "../lab/interactive.mjs";
import { submitBatch } from "../lab/jobs.mjs";
import { installFiles } from "../lab/product.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";

const PATIENTLY = { timeout: 120_000, interval: 500 };
const NOTEBOOK = { "+IsNotebook": true };
const HOOK = "/etc/condor/prepare";
/** Longer than any wait that the diagnosis calls prompt. */
const STAGED_SECONDS = 6;

const CONFIG = [
  ...["NUM_CPUS = 8", "SLOT_TYPE_1 = cpus=2, 50%", "SLOT_TYPE_2 = cpus=6, 50%", "NUM_SLOTS_TYPE_2 = 1"],
  ...["SLOT_TYPE_2_PARTITIONABLE = true", "SLOT_TYPE_2_START = TARGET.IsNotebook =?= true"],
  "NEGOTIATOR_UPDATE_AFTER_CYCLE = true",
  `GATED_HOOK_PREPARE_JOB = ${HOOK}`,
];
const SECOND_NEGOTIATOR = [
  "QUICK = $(NEGOTIATOR)",
  "QUICK_ARGS = -f -local-name QUICK",
  "DAEMON_LIST = $(DAEMON_LIST) QUICK",
  "QUICK.NEGOTIATOR_LOG = $(LOG)/QuickLog",
  "QUICK.NEGOTIATOR_ADDRESS_FILE = $(LOG)/.quick_address",
  "QUICK.SPOOL = $(LOCK)",
];

let starting, lab;

beforeEach(async (context) => {
  starting ??= startInteractiveLab({ config: CONFIG }).then(async (started) => {
    lab = started;
    lab.machines = { node1: ["node1"] };
    const script = '#!/bin/sh\ncat >/dev/null\nuntil [ -e "$0.open" ]; do sleep 0.2; done\n';
    await installFiles(lab, [{ machine: "node1", path: HOOK, text: script, mode: 0o755 }]);
    await lab.fill(2);
  });
  await orSkip(context, starting);
});
afterAll(() => lab?.stop());

const ask = (...args) => lab.poolkeeper(["why-slow", ...args], { user: "reader" });

async function whySlow(...args) {
  const { status, stdout, stderr } = await ask(...args, "--format", "json");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const diagnosis = JSON.parse(stdout);
  const stages = Object.fromEntries(diagnosis.stages.map((stage) => [stage.stage, stage]));
  const decides = Object.fromEntries(diagnosis.influences.map(({ factor, decides }) => [factor, decides]));
  return { ...diagnosis, stages, decides };
}

const eventually = (id) => expect.poll(() => whySlow(id), PATIENTLY);

/** A job of alice's, until the end of the test. */
async function submit(commands = NOTEBOOK, count = 1) {
  await submitBatch(lab, { owner: "alice", state: "idle", count, submit: commands });
  const cluster = (await lab.output("condor_q", ["alice", "-af", "ClusterId"])).trim().split("\n").at(-1);
  onTestFinished(() => remove(cluster));
  return `${cluster}.0`;
}

/** Waits for the claim to end too, since the next job would reuse it and need no cycle. */
async function remove(cluster) {
  await lab.run("condor_rm", [cluster], { user: "alice" });
  await waitFor("the job and its claim to go", async () => {
    const queued = await lab.output("condor_q", [cluster, "-af", "ProcId"]);
    return queued === "" && !(await lab.output("condor_status", ["-af", "RemoteUser"])).includes("alice");
  });
}

function until(id, condition) {
  const isSo = async () => (await lab.output("condor_q", [id, "-af", condition])) === "true\n";
  return waitFor(`${condition} of ${id}`, isSo, { timeoutMs: PATIENTLY.timeout, intervalMs: 500 });
}

const executes = (id) => until(id, "JobCurrentStartExecutingDate > 0");

/** Until the end of the test. */
async function configure(...lines) {
  const apply = async (text) => {
    await installFiles(lab, [{ machine: "node1", path: "/etc/condor/config.d/staged", text }]);
    await lab.output("condor_reconfig");
    for (const daemon of ["-schedd", "-negotiator"]) {
      const stamp = async () => (await lab.run("condor_config_val", [daemon, "STAGED"])).stdout.trim();
      await waitFor("the new configuration", async () => text.endsWith(`STAGED = ${await stamp()}\n`));
    }
  };
  onTestFinished(() => apply("STAGED = nothing\n"));
  await apply([...lines, `STAGED = ${crypto.randomUUID()}\n`].join("\n"));
}

/** It begins with a cycle. A reconfig would not cut short a pause that has begun. */
async function restartNegotiator() {
  await lab.stopDaemon("negotiator");
  await lab.startDaemon("negotiator");
}

it("finds a job waiting for the schedd's next count", async () => {
  await configure("SCHEDD_MIN_INTERVAL = 3600", "SCHEDD_INTERVAL = 3600");
  const id = await submit({ ...NOTEBOOK, accounting_group_user: "newcomer" });
  expect(await whySlow(id)).toMatchObject({
    stage: "advertise",
    knob: "SCHEDD_MIN_INTERVAL",
    stages: { advertise: { basis: "bounded", atMost: 3600 } },
  });
});

it("blames a long cycle delay, while the job waits and after it has started", async () => {
  onTestFinished(restartNegotiator);
  await configure("NEGOTIATOR_CYCLE_DELAY = 10 * 60");
  const id = await submit();
  await eventually(id).toMatchObject({
    stage: "cycle",
    knob: "NEGOTIATOR_CYCLE_DELAY",
    state: "idle",
    stages: { cycle: { basis: "bounded", knobs: { NEGOTIATOR_CYCLE_DELAY: "10 * 60" } }, start: { basis: "unseen" } },
    negotiator: { name: lab.machine, cycles: { length: expect.any(Number) } },
    // Two hundred jobs wait, and the reserved slot takes none of them.
    decides: {
      "user-priority": "nothing",
      "job-priority": "nothing",
      "machine-rank": "nothing",
      "job-rank": "nothing",
    },
    unchecked: [],
  });
  const { stdout } = await ask(id);
  expect(stdout).toMatch(/^2\. To the negotiation cycle: up to 10 min, by the knobs <==$/m);
  expect(stdout.replace(/\s+/g, " ")).toMatch(/poolkeeper recipe notebooks.*poolkeeper now/);

  await until(id, `time() - QDate > ${STAGED_SECONDS}`);
  await restartNegotiator();
  await executes(id);
  const started = await whySlow(id);
  expect(started).toMatchObject({ stage: "cycle", knob: "NEGOTIATOR_CYCLE_DELAY", certain: false, state: "running" });
  const times = await lab.output("condor_q", [
    id,
    "-af",
    "JobStartDate - QDate",
    "JobCurrentStartExecutingDate - QDate",
  ]);
  expect(`${started.measured.queue.median} ${started.measured.total.median}\n`).toBe(times);
});

it("notices a schedd that the negotiator ignores", async () => {
  await configure(`NEGOTIATOR_SUBMITTER_CONSTRAINT = ScheddName != "${lab.machine}"`);
  await eventually(await submit()).toMatchObject({
    stage: "cycle",
    cause: "ignored-by-negotiator",
    certain: true,
    evidence: [expect.stringContaining("NEGOTIATOR_SUBMITTER_CONSTRAINT")],
    stages: { cycle: { basis: "unseen" } },
  });
});

it("says that a full pool has no room, and that priority matters there", async () => {
  await eventually(await submit({})).toMatchObject({
    stage: "room",
    cures: expect.arrayContaining([expect.stringContaining("poolkeeper now")]),
    stages: { room: { knobs: { CLAIM_WORKLIFE: "1200" } } },
    decides: { "user-priority": "when", "job-priority": "nothing" },
    unchecked: [],
  });
});

it("finds a job that has a claim and waits for its shadow", async () => {
  await configure("JOB_START_DELAY = 20");
  // The delay follows a start, so it is the second job that waits.
  const first = await submit(NOTEBOOK, 2);
  const isWaiting = [
    first.replace(".0", ""),
    "-af",
    "JobStatus == 2 && ShadowBday =?= undefined ? ProcId : -1",
    "ShadowBday > 0",
  ];
  const [, proc] = await waitFor("one job to have a shadow and the other only a claim", async () => {
    const lines = await lab.output("condor_q", isWaiting);
    return lines.includes("true") && /^(\d) /m.exec(lines);
  });
  const id = first.replace(/0$/, proc);
  await eventually(id).toMatchObject({ stage: "claim", knob: "JOB_START_DELAY", certain: true });
  await executes(id);
  expect(await whySlow(id)).toMatchObject({ stage: "claim", stages: { claim: { basis: "measured" } } });
});

it("times a slow start, in the queue, in the history and in a snapshot", async () => {
  const ofClass = { ...NOTEBOOK, "+Course": '"optics"' };
  const slow = await submit({ ...ofClass, "+HookKeyword": '"GATED"', transfer_executable: true });
  await eventually(slow).toMatchObject({ stage: "start", certain: true, waiting: { jobs: 1 } });
  await until(slow, `time() - JobStartDate > JobStartDate - QDate + ${STAGED_SECONDS}`);
  await lab.output("touch", [`${HOOK}.open`], { user: "root" });
  await executes(slow);
  const running = await whySlow(slow);
  expect(running).toMatchObject({ stage: "start", certain: true, measured: { transfer: { jobs: 1 } } });
  expect(running.cures).toEqual([expect.stringContaining("prepare hook")]);
  await remove(slow);
  await eventually(slow).toMatchObject({
    stage: "start",
    state: "removed",
    measured: { start: running.measured.start },
  });

  await submit({ ...ofClass, "+PoolkeeperKind": '"interactive"', requirements: "false" });
  const quick = await submit(ofClass, 2);
  await Promise.all([quick, quick.replace(/0$/, "1")].map(executes));
  const placeholders = await whySlow("--constraint", 'PoolkeeperKind == "interactive"');
  expect(placeholders.class).toMatchObject({ jobs: 1, started: 0 });
  const constraint = ["--constraint", 'Course == "optics"'];
  const all = await whySlow(...constraint);
  expect(all).toMatchObject({
    class: { jobs: 3, started: 3 },
    measured: { start: { jobs: 3, worst: running.measured.start.worst, worstJob: `${lab.machine}#${slow}` } },
  });

  const folder = join(lab.shared, "recorded");
  expect(await lab.poolkeeper(["snapshot", folder], { user: "reader" })).toMatchObject({ status: 0 });
  const settings = await lab.writeSettings({ pools: [{ name: "then", snapshot: folder }] });
  const recorded = await whySlow(...constraint, "--settings", settings);
  expect(recorded).toMatchObject({ measured: all.measured, stages: { cycle: { basis: "unseen", knobs: {} } } });
  expect(recorded.unchecked).toContainEqual(expect.stringMatching(/timers of the schedd.*snapshot/));
});

it.each([
  [[], 2, /Give either/],
  [["1.0", "--constraint", "true"], 2, /Give either/],
  [["--constraint", "Owner =="], 2, /not a ClassAd expression/],
  [["--constraint", 'Owner == "nobody"'], 1, /No job .* Check the constraint/],
  [["--constraint", "true", "--schedd", "elsewhere"], 1, /lists no schedd "elsewhere"/],
  [["999.0"], 1, /has no job 999\.0/],
])("refuses %j", async (args, status, message) => {
  expect(await ask(...args)).toEqual({ status, stdout: "", stderr: expect.stringMatching(message) });
});

// Last, since the collector goes on listing the second negotiator.
it("judges each job by the negotiator that has its slots", async () => {
  await configure(
    ...SECOND_NEGOTIATOR,
    ...["NEGOTIATOR_SLOT_CONSTRAINT = SlotID == 1", "NEGOTIATOR_CYCLE_DELAY = 300"],
    ...["QUICK.NEGOTIATOR_SLOT_CONSTRAINT = SlotID == 2", "QUICK.NEGOTIATOR_JOB_CONSTRAINT = IsNotebook =?= true"],
    ...["QUICK.NEGOTIATOR_CYCLE_DELAY = 600", "QUICK.NEGOTIATOR_INTERVAL = 900"],
  );
  const hasCycled = ["-negotiator", "-constraint", "LastNegotiationCycleEnd0 > 0", "-af", "Name"];
  await expect.poll(() => lab.output("condor_status", hasCycled), PATIENTLY).toContain("QUICK@");
  const [notebook, batch] = [await submit(), await submit({})];
  await eventually(notebook).toMatchObject({
    stage: "cycle",
    knob: "NEGOTIATOR_INTERVAL",
    negotiator: { name: `QUICK@${lab.machine}` },
    stages: { cycle: { knobs: { NEGOTIATOR_CYCLE_DELAY: "600", NEGOTIATOR_INTERVAL: "900" } } },
  });
  expect(await whySlow(batch)).toMatchObject({
    stage: "room",
    negotiator: { name: lab.machine },
    stages: { cycle: { knobs: { NEGOTIATOR_CYCLE_DELAY: "300" } } },
  });
});
