import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { submitBatch } from "../lab/jobs.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { userWith } from "./pool-user.mjs";

const PATIENCE = { timeout: 90_000, interval: 250 };
const RACKS = { a: "r1", b: "r1", c: "r2" };
const [A, B, C] = Object.keys(RACKS).map((host) => `${host}.lab.test`);

const WORKERS = Object.entries(RACKS).map(([host, rack]) => {
  const config = [`Rack = "${rack}"`, "STARTD_ATTRS = Rack", "MachineMaxVacateTime = 5 + 5", "POLLING_INTERVAL = 1"];
  return [host, { daemons: ["startd"], config }];
});
const HOSTS = { manager: { daemons: ["collector", "negotiator", "schedd"] }, ...Object.fromEntries(WORKERS) };

let starting, lab;
beforeEach(async (context) => {
  lab = await orSkip(context, (starting ??= startLab({ hosts: HOSTS })));
  async function cleared() {
    await lab.run("condor_rm", ["alice"], { user: "alice" });
    for (const machine of [A, B, C]) await lab.run("condor_drain", ["-cancel", machine]);
    const queue = await lab.output("condor_q", ["-allusers", "-af", "ClusterId"]);
    return queue + (await lab.output("condor_status", ["-af", "State", "Draining", "NumDynamicSlots"]));
  }
  await expect.poll(cleared, PATIENCE).toBe("Unclaimed undefined 0\n".repeat(3));
});
afterAll(() => lab?.stop());

/** Each is a machine, cores, and more submit commands. */
async function runJobs(...jobs) {
  const started = [];
  for (const [machine, request_cpus, more] of jobs) {
    const submit = { request_cpus, requirements: `Machine == "${machine}"`, ...more };
    started.push(await submitBatch(lab, { owner: "alice", state: "running", submit }));
  }
  for (const isRunning of started) await waitFor("a job to run", isRunning);
}

const lines = async (...command) => (await lab.output(...command)).split("\n").filter(Boolean);
const ownWord = (machine, ...attributes) => lines("condor_status", ["-direct", machine, "-af", ...attributes]);
const namesOf = (machines) => machines.map(({ name }) => name);

/** A command that has begun to follow. */
async function following(admin, ...goal) {
  const command = admin.start("plan-drain", "--yes", ...goal);
  onTestFinished(() => command.kill());
  const said = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) command[stream].on("data", (text) => (said[stream] += text));
  const ended = once(command, "close").then(([status]) => ({ status, ...said }));
  const says = (words) => expect.poll(() => said.stderr, PATIENCE).toMatch(words);
  await says(/0 of 1 machine free, 1 job left/);
  return { command, ended, says };
}

test("the jobs that the plan names are evicted, when it says, and following ends with the machines empty", async () => {
  const retiring = (seconds) => ({ max_job_retirement_time: seconds });
  await runJobs([A, 4], [B, 1, retiring(0)], [C, 1, retiring(0)], [B, 1, retiring(25)]);
  await runJobs([B, 2, retiring(45)]);
  const startOf = await lines("condor_status", ["-constraint", "JobId =!= undefined", "-af", "JobId", "JobStart"]);
  const admin = userWith(lab.env);

  const { status, value: plan } = await admin.json("plan-drain", "--machines", "2", "--cap", "8", "--yes");
  await expect
    .poll(() => ownWord(B, "State", "DrainReason"), PATIENCE)
    .toEqual(["Drained poolkeeper plan-drain: whole machines"]);
  await expect.poll(() => ownWord(C, "State"), PATIENCE).toEqual(["Drained"]);
  expect(await ownWord(A, "Draining")).toEqual(["undefined", "undefined"]);
  expect([status, plan.followed]).toMatchObject([0, [B, C].map((machine) => ({ machine, state: "empty" }))]);
  expect(admin.actionLog().filter(({ event }) => event === "finished")).toHaveLength(2);

  const predicted = plan.machines.flatMap(({ evictions }) => evictions);
  const evicted = () => lines("condor_q", ["-allusers", "-constraint", "JobStatus == 1", "-af:j", "ClusterId"]);
  const ids = async () => (await evicted()).map((line) => line.split(" ")[0]);
  await expect.poll(ids, PATIENCE).toEqual(predicted.map(({ jobId }) => jobId).sort((a, b) => a - b));
  expect(predicted).toHaveLength(4);

  // The longer retirement alone gives up the vacate time of 10 s.
  // Both sides are the daemons' own times. Load can only make an eviction later, so that is not bounded.
  const [shorter, longer] = predicted
    .map(({ jobId }) => Number(jobId))
    .sort((a, b) => a - b)
    .slice(-2);
  for (const [cluster, cores, seconds] of [
    [shorter, 1, 25],
    [longer, 2, 35],
  ]) {
    const { coreHours, inSeconds } = predicted.find(({ jobId }) => Number(jobId) === cluster);
    const foreseen = (coreHours * 3600) / cores;
    const [vacated] = await lines("condor_q", [`${cluster}`, "-af", "LastVacateTime"]);
    const ran = vacated - startOf.find((line) => line.startsWith(`${cluster}.0 `)).split(" ")[1];
    // The startd reads its clock once for the time run, and once for the time left.
    if (inSeconds > 0) expect(Math.abs(foreseen - seconds)).toBeLessThan(1.5);
    expect(ran).toBeGreaterThanOrEqual(seconds - 2);
  }
});

test("a rack is planned alike on the pool, read-only and in a snapshot, and the cap counts other drains", async () => {
  await runJobs([A, 1], [C, 4]);
  const snapshot = join(userWith(lab.env).home, "then");
  const admin = userWith(lab.env, [{ name: "live" }, { name: "locked", readOnly: true }, { name: "then", snapshot }]);
  expect(await admin.run("snapshot", "--pool", "live", snapshot)).toMatchObject({ status: 0 });
  const rack = (pool, ...more) => admin.json("plan-drain", "--pool", pool, "--group", "Rack", ...more);
  for (const pool of ["live", "locked", "then"]) {
    const { status, value } = await rack(pool, "--cap", "8", "--dry-run");
    expect([status, value.group, namesOf(value.machines)]).toEqual([0, "r1", [A, B]]);
  }
  expect(await rack("locked", "--yes")).toMatchObject({ status: 1, stderr: expect.stringMatching(/read-only/) });
  expect(await rack("live")).toMatchObject({ status: 2, stderr: expect.stringMatching(/--yes/) });
  expect((await rack("live", "--dry-run")).value).toMatchObject({ group: "r2", limit: "cap", capWanted: 8 });

  await lab.output("condor_drain", [B]);
  const capped = { status: 1, value: { verdict: "impossible", limit: "cap", capWanted: 8 } };
  await expect.poll(() => rack("live", "--dry-run"), PATIENCE).toMatchObject(capped);
  expect(admin.actionLog()).toEqual([]);
});

test("a submit file has the default requests of the settings' release, in the editor too", async () => {
  const admin = userWith(lab.env, [{ name: "local" }], { condorVersion: "23.9.6" });
  const path = join(admin.home, "small.sub");
  // From 25.2 on, a job that asks for no disk is given a GiB.
  writeFileSync(
    path,
    "executable = /bin/true\nshould_transfer_files = yes\nrequirements = RequestDisk < 1024 * 1024\nqueue\n",
  );
  const verdict = async (...more) =>
    (await admin.json("plan-drain", "--dry-run", "--job", path, ...more)).value.verdict;
  expect([await verdict(), await verdict("--condor-version", "25.2")]).toEqual(["needless", "impossible"]);
  const { ask } = await admin.sidebar();
  expect(await ask("chooseDrains", { pool: "local", goal: { kind: "submitFile", path } })).toMatchObject({
    verdict: "needless",
  });
});

test("room is made where the job would match, and the machine takes jobs again", async () => {
  await runJobs([A, 2], [B, 1, { max_job_retirement_time: 0 }]);
  const submit = { request_cpus: 4, requirements: 'Rack == "r1"', priority: 10 };
  const isRunning = await submitBatch(lab, { owner: "alice", state: "running", submit });
  const [id] = await lines("condor_q", ["-allusers", "-constraint", "RequestCpus == 4", "-af", "ClusterId"]);
  const admin = userWith(lab.env);
  writeFileSync(
    join(admin.home, "wide.sub"),
    "executable = /bin/true\nshould_transfer_files = yes\nrequest_cpus = 4\nqueue\n",
  );
  expect((await admin.run("plan-drain", "--job", "wide.sub")).stdout).toContain(`room for it now, on ${C}`);

  const { ask } = await admin.sidebar();
  const choose = (goal) => ask("chooseDrains", { pool: "local", goal });
  expect(await choose({ kind: "submitFile", path: join(admin.home, "wide.sub") })).toMatchObject({
    verdict: "needless",
  });
  const { candidates } = await ask("jobsWantingRoom");
  expect(candidates).toMatchObject([{ value: `manager.lab.test#${id}.0` }]);
  expect(await choose({ kind: "queued", job: candidates[0].value })).toMatchObject({ machines: [B] });

  const { status, value } = await admin.json("plan-drain", "--job", id, "--yes");
  expect([status, namesOf(value.machines)]).toEqual([0, [B]]);
  await expect.poll(isRunning, PATIENCE).toBe(true);
});

test("following outlasts a dead collector, can be left and taken up again, and tells of a cancelled drain", async () => {
  await runJobs([C, 1]);
  const admin = userWith(lab.env);
  const goal = ["--machines", "1", "--constraint", 'Rack == "r2" && Cpus == 4'];
  const first = await following(admin, ...goal);
  first.command.kill("SIGINT");
  expect(await first.ended).toMatchObject({ status: 1, stderr: expect.stringContaining("The drains go on") });
  expect(await ownWord(C, "Draining")).toEqual(["true", "true"]);

  const second = await following(admin, ...goal);
  await lab.stopDaemon("collector");
  await second.says(/Cannot look now/).finally(() => lab.startDaemon("collector"));
  await expect.poll(async () => (await lab.run("condor_drain", ["-cancel", C])).status, PATIENCE).toBe(0);
  expect(await second.ended).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("No new drain is needed"),
    stderr: expect.stringContaining(`The drain of ${C} was cancelled`),
  });
});
