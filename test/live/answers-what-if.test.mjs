import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { submitBatch } from "../lab/jobs.mjs";
import { waitFor } from "../lab/wait.mjs";
import { editorOn } from "../support/lenses.mjs";
import { userWith } from "./pool-user.mjs";

const PATIENCE = { timeout: 90_000, interval: 500 };
const QUICK = [
  "PERIODIC_EXPR_INTERVAL = 1",
  "PERIODIC_EXPR_TIMESLICE = 0.5",
  "POLLING_INTERVAL = 1",
  "MAXJOBRETIREMENTTIME = 0",
  "CLAIM_WORKLIFE = 0",
];
const [IDLE, RUNNING, HELD] = [1, 2, 5];

let lab, configFile, baseConfig;
beforeAll(async () => {
  lab = await startLab("pool", { jobs: false, config: QUICK });
  configFile = join(lab.dir, "hosts/node1/condor_config");
  baseConfig = readFileSync(configFile, "utf8");
});
beforeEach(async () => {
  // With no jobs to remove, it fails.
  for (const user of ["alice", "bob"]) await lab.run("condor_rm", [user], { user });
  await apply("");
  await expect.poll(queue, PATIENCE).toEqual({});
  await expect.poll(() => lab.output("condor_status", ["-af", "Cpus"]), PATIENCE).toBe("4\n");
});
afterAll(() => lab?.stop());

let generation = 0;
/** Returns once both daemons run the policy, and the collector has the slot's new ad. */
async function apply(policy) {
  const mark = `Generation = ${++generation}\nSTARTD_ATTRS = $(STARTD_ATTRS) Generation`;
  writeFileSync(configFile, `${baseConfig}\n${policy}\n${mark}\n`);
  await lab.output("condor_reconfig", []);
  const said = async (program, args) => (await lab.run(program, args)).stdout.trim();
  await expect.poll(() => said("condor_config_val", ["-schedd", "Generation"]), PATIENCE).toBe(`${generation}`);
  const ofParent = ["-constraint", "PartitionableSlot", "-af", "Generation"];
  await expect.poll(() => said("condor_status", ofParent), PATIENCE).toBe(`${generation}`);
}

/** Each job's status, by its id. */
async function queue() {
  const lines = (await lab.output("condor_q", ["-allusers", "-af:j", "JobStatus"])).split("\n").filter(Boolean);
  return Object.fromEntries(lines.map((line) => line.split(" ")).map(([id, status]) => [id, Number(status)]));
}

/** The ids of the new jobs, once they are in that state. Their attribute N counts from 0. */
async function submit(owner, state, count, commands = {}) {
  const before = await queue();
  const usual = { "+N": "$(ProcId)", ...(state === "idle" && { requirements: "false" }) };
  await waitFor(
    `jobs to be ${state}`,
    await submitBatch(lab, { owner, state, count, submit: { ...usual, ...commands } }),
    { timeoutMs: PATIENCE.timeout },
  );
  return Object.keys(await queue()).filter((id) => !(id in before));
}

/** The forecasts for a file with this text, by knob. `ids` are the jobs with an effect. */
async function whatIf(policy) {
  const admin = userWith(lab.env);
  writeFileSync(join(admin.home, "policy.conf"), `${policy}\n`);
  const { status, stderr, value } = await admin.json("what-if", "policy.conf");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const idsIn =
    ({ jobs }) =>
    (wanted = "yes") =>
      jobs
        .filter(({ effect }) => effect === wanted)
        .map(({ id }) => id)
        .sort();
  return Object.fromEntries(value.map((forecast) => [forecast.knob, { ...forecast, ids: idsIn(forecast) }]));
}

const having = (status, ids) => Object.fromEntries(ids.map((id) => [id, status]));
const without = (jobs, ids) => Object.fromEntries(Object.entries(jobs).filter(([id]) => !ids.includes(id)));

test("predicted holds, releases and removals are what the schedd does", async () => {
  const [runs] = await submit("alice", "running", 1);
  const alices = await submit("alice", "idle", 6, { request_memory: "1000 * ($(ProcId) + 1)" });
  const bobs = await submit("bob", "idle", 4, { "+Project": '"x"' });
  await lab.output("condor_hold", await submit("bob", "idle", 2), { user: "bob" });
  const [released] = await submit("bob", "held", 1, { requirements: false, hold: true });
  const policy = [
    "GB = 1024",
    "SYSTEM_PERIODIC_HOLD = RequestMemory > 4 * $(GB) || JobStatus == 2 || ServerTime > 0",
    "SYSTEM_PERIODIC_HOLD_NAMES = project",
    'SYSTEM_PERIODIC_HOLD_project = Project == "x" && N < 2',
    "SYSTEM_PERIODIC_RELEASE = HoldReasonCode != 26",
    "SYSTEM_PERIODIC_REMOVE = N == 2 || (N == 1 && JobStatus == 5)",
  ].join("\n");
  const before = await queue();
  const forecast = await whatIf(policy);
  const holds = [...forecast.SYSTEM_PERIODIC_HOLD.ids(), ...forecast.SYSTEM_PERIODIC_HOLD_PROJECT.ids()];
  const removals = forecast.SYSTEM_PERIODIC_REMOVE.ids();
  expect(holds).toEqual([alices[4], alices[5], bobs[0], bobs[1]]);
  expect(removals).toHaveLength(4);
  expect(forecast.SYSTEM_PERIODIC_RELEASE.ids()).toEqual([released]);
  expect(forecast.SYSTEM_PERIODIC_HOLD.ids("later")).toEqual([runs]);
  expect(forecast.SYSTEM_PERIODIC_HOLD.change).toMatchObject({ more: 3, fewer: 0 });

  await apply(policy);
  const predicted = without({ ...before, ...having(HELD, holds), [released]: IDLE }, removals);
  await expect.poll(queue, PATIENCE).toEqual(predicted);
  expect((await whatIf(policy)).SYSTEM_PERIODIC_HOLD).toMatchObject({
    running: ["RequestMemory > 4 * 1024 || JobStatus == 2 || ServerTime > 0"],
    counts: { affected: 0, later: 1 },
    change: { more: 0, fewer: 0 },
  });
  expect(await queue()).toEqual(predicted);
});

test("a new shadow counts the present run, and ignores SYSTEM_PERIODIC_VACATE", async () => {
  const policy = "SYSTEM_PERIODIC_VACATE = true\nSYSTEM_PERIODIC_HOLD = JobStatus == 2 && RemoteWallClockTime > 4";
  await apply(policy);
  await submit("alice", "held", 1);
  const shown = await lab.output("condor_q", ["-allusers", "-af", "NumShadowStarts", "HoldReasonCode"]);
  expect(shown).toBe("1 26\n");
});

test("the jobs that START is predicted to admit are those that start", async () => {
  await apply("START = false");
  const jobs = [
    ...(await submit("alice", "idle", 3, { requirements: true })),
    ...(await submit("bob", "idle", 2, { requirements: true, "+Vip": "N == 0" })),
  ];
  const policy = "Lucky = 2\nSTARTD_ATTRS = $(STARTD_ATTRS) Lucky\nSTART = TARGET.N == MY.Lucky || TARGET.Vip";
  const { START } = await whatIf(policy);
  expect(START).toMatchObject({ counts: { considered: 5, affected: 2 }, change: { more: 2, fewer: 0 } });

  await apply(policy);
  const predicted = { ...having(IDLE, jobs), ...having(RUNNING, START.ids()) };
  await expect.poll(queue, PATIENCE).toEqual(predicted);
  const cycles = async () => (await lab.log("negotiator")).split("Finished Negotiation Cycle").length;
  const seen = await cycles();
  await expect.poll(cycles, PATIENCE).toBeGreaterThan(seen + 1);
  expect(await queue()).toEqual(predicted);
});

test("the jobs that PREEMPT and WANT_HOLD are predicted to evict and hold are those that the startd does", async () => {
  const jobs = await submit("alice", "running", 4);
  const policy = [
    "PREEMPT = TARGET.N > 0 && MY.Memory >= 512",
    "WANT_HOLD = TARGET.N < 2",
    "WANT_SUSPEND = TARGET.N == 3",
  ].join("\n");
  const { PREEMPT, WANT_HOLD } = await whatIf(policy);
  expect([PREEMPT.ids(), WANT_HOLD.ids()]).toEqual([[jobs[1], jobs[2]], [jobs[1]]]);
  expect(PREEMPT).toMatchObject({ running: ["False"], change: { more: 2, fewer: 0 } });

  // So that an evicted job stays idle.
  await apply(`${policy}\nSTART = false`);
  const predicted = { ...having(RUNNING, jobs), ...having(IDLE, PREEMPT.ids()), ...having(HELD, WANT_HOLD.ids()) };
  await expect.poll(queue, PATIENCE).toEqual(predicted);
});

test("a submit requirement refuses the jobs that it was predicted to", async () => {
  const kinds = [{ "+Cores": 1 }, { "+Cores": 9 }, {}];
  const ids = [];
  for (const kind of kinds) ids.push(...(await submit("bob", "idle", 1, kind)));
  const policy =
    'SUBMIT_REQUIREMENT_NAMES = small\nSUBMIT_REQUIREMENT_small = JOB.Cores < 4 && MY.MyType == "Scheduler"';
  const predicted = (await whatIf(policy)).SUBMIT_REQUIREMENT_SMALL.ids();

  await apply(policy);
  const refused = [];
  for (const [index, kind] of kinds.entries()) {
    await submit("bob", "idle", 1, kind).catch((error) => {
      expect(error.message).toContain("Submit requirement small");
      refused.push(ids[index]);
    });
  }
  expect(refused).toHaveLength(2);
  expect(predicted).toEqual(refused.sort());
});

test("a lens compares with the running value, and needs no daemon once the pool is loaded", async () => {
  await apply("SYSTEM_PERIODIC_REMOVE = N > 99");
  await submit("bob", "idle", 3);
  const admin = userWith(lab.env, [{ name: "campus" }]);
  const editor = await editorOn(admin.start("lsp"), admin.home);
  const file = await editor.open("policy.conf", "SYSTEM_PERIODIC_REMOVE = N > 0\n");
  await editor.load("campus");
  const headline = async () => (await file.titles())[0];
  await expect.poll(headline, PATIENCE).toBe("1: would remove 2 of 3 jobs in campus · 2 more than the running value");

  await lab.signal("schedd", "SIGSTOP");
  try {
    await file.type("SYSTEM_PERIODIC_REMOVE = $(SYSTEM_PERIODIC_REMOVE) || N == 0\n");
    expect(await headline()).toContain("would remove 1 of 3 jobs in campus · 1 more than the running value");
    expect((await file.click()).text).toContain("New:      N > 99 || N == 0\nRunning:  N > 99\n");
  } finally {
    await lab.signal("schedd", "SIGCONT");
  }
});
