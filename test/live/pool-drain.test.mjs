import { once } from "node:events";
import { text } from "node:stream/consumers";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { waitFor } from "../lab/wait.mjs";
import { userWith } from "./pool-user.mjs";

let lab;
beforeAll(async () => {
  lab = await startLab("pool");
});
afterEach(() => lab.output("condor_drain", ["-cancel", lab.machine]));
afterAll(() => lab?.stop());

/** In the startd's own words. */
async function isDraining() {
  return (await lab.output("condor_status", ["-direct", lab.machine, "-af", "Draining"])).includes("true");
}

const failed = (message) => [{ target: lab.machine, result: "failed", message: expect.stringMatching(message) }];

test("a drain and its cancellation reach the startd, show at once, and are logged", async () => {
  const admin = userWith(lab.env, [{ name: "campus", collector: lab.collector }]);
  expect(await admin.json("drain", "--yes", lab.machine)).toMatchObject({ status: 0, value: [{ result: "done" }] });
  expect(await isDraining()).toBe(true);
  expect((await admin.json("slots", "--constraint", "PartitionableSlot")).value).toMatchObject([{ Draining: true }]);

  const cancelled = await admin.run("drain", "--cancel", "--yes", lab.machine);
  expect(cancelled).toMatchObject({ status: 0, stdout: `${lab.machine} is no longer draining.\n` });
  expect(await isDraining()).toBe(false);

  const common = { version: 1, pool: "campus", commands: [expect.stringMatching(/^condor_drain /)] };
  const outcomes = [{ target: lab.machine, result: "done" }];
  expect(admin.actionLog()).toMatchObject([
    { ...common, action: "drain", event: "started" },
    { ...common, action: "drain", event: "finished", outcomes },
    { ...common, action: "cancelDrain", event: "started" },
    { ...common, action: "cancelDrain", event: "finished", outcomes },
  ]);
});

test("a dry run for a slot names the machine, the jobs and the command, and changes nothing", async () => {
  const { status, stdout } = await userWith(lab.env).run("drain", "--dry-run", "--yes", `slot1@${lab.machine}`);
  expect(status).toBe(0);
  expect(stdout).toContain(`Drain ${lab.machine} in pool local?`);
  expect(stdout).toContain("acts on the whole machine");
  expect(stdout).toMatch(/will be evicted in about (4\d min to )?(4\d|50) min, if still running: .*\d\.0 \(bob@/);
  expect(stdout).toContain(`$ condor_drain -graceful slot1@${lab.machine}`);
  expect(stdout).not.toContain("the collector's copy");
  expect(await isDraining()).toBe(false);
});

test("it asks on a terminal, and refuses without one", async () => {
  const admin = userWith(lab.env);
  expect(await admin.run("drain", lab.machine)).toMatchObject({ status: 2, stderr: expect.stringMatching(/--yes/) });
  expect((await admin.typing("\n", "drain", lab.machine)).status).toBe(1);
  expect(await isDraining()).toBe(false);
  expect((await admin.typing("y\n", "drain", lab.machine)).status).toBe(0);
  expect(await isDraining()).toBe(true);
});

test("a machine that is already draining, or has no drain to cancel, is refused", async () => {
  const { json } = userWith(lab.env);
  expect(await json("drain", "--cancel", "--yes", lab.machine)).toMatchObject({ status: 1, value: failed(/nothing/) });
  await lab.output("condor_drain", [lab.machine]);
  expect(await json("drain", "--yes", lab.machine)).toMatchObject({ status: 1, value: failed(/already draining/) });
});

test("unknown machines fail, and the known one is still drained", async () => {
  const unknown = ["nosuch", 'x" || true || "'];
  const { status, value } = await userWith(lab.env).json("drain", "--yes", lab.machine, ...unknown);
  expect(status).toBe(1);
  expect(value).toMatchObject([
    { target: lab.machine, result: "done" },
    ...unknown.map((target) => ({ target, result: "failed", message: expect.stringMatching(/no machine/) })),
  ]);
});

test("a user who is no administrator is told so", async () => {
  const alice = userWith(lab.envFor("alice"));
  expect(await alice.json("drain", "--yes", lab.machine)).toMatchObject({ status: 1, value: failed(/ADMINISTRATOR/) });
  expect(await isDraining()).toBe(false);
  expect(alice.actionLog().at(-1)).toMatchObject({ event: "finished", outcomes: [{ result: "failed" }] });
});

test("a read-only pool refuses, from the shell and from the sidebar", async () => {
  const admin = userWith(lab.env, [{ name: "partner", readOnly: true }]);
  expect(await admin.json("drain", "--yes", lab.machine)).toMatchObject({ status: 1, value: failed(/read-only/) });
  const { ask } = await admin.sidebar();
  const notes = [expect.stringMatching(/read-only/)];
  expect(await ask("candidates", { action: "drain" })).toEqual({ candidates: [], notes });
  await expect(ask("plan", { action: "drain", options: {}, pool: "partner", targets: [lab.machine] })).rejects.toThrow(
    /^Pool partner/,
  );
  expect(await isDraining()).toBe(false);
});

test("the sidebar plans, runs a plan once, and shows the machine draining", async () => {
  const { ask, show, rows } = await userWith(lab.env).sidebar();
  const offered = async () => (await ask("candidates", { action: "drain" })).candidates[0];
  const { pool, value } = await waitFor("the machine to be offered", offered);
  await show("slots");
  const plan = await ask("plan", { action: "drain", options: {}, pool, targets: [value] });
  expect([plan.question, await isDraining()]).toEqual([`Drain ${lab.machine} in pool local?`, false]);

  expect(await ask("run", { id: plan.id })).toMatchObject([{ target: lab.machine, result: "done" }]);
  expect(await isDraining()).toBe(true);
  await expect(ask("run", { id: plan.id })).rejects.toThrow(/already been run/);
  const row = await waitFor("the row", async () =>
    (await rows("slots")).find(({ kind, status }) => kind === "machine" && status === "draining"),
  );
  expect(row).toMatchObject({ label: lab.machine, actions: expect.arrayContaining(["cancelDrain", "escalateDrain"]) });
});

test("with HTCondor's default of no retirement time, the plan says at once, and so it happens", async () => {
  const plain = await startLab("pool", { config: ["MAXJOBRETIREMENTTIME = 0"] });
  onTestFinished(() => plain.stop());
  const { status, stderr } = await userWith(plain.env).run("drain", "--yes", plain.machine);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/running jobs? on \S+ will be evicted at once/)]);
  const running = () => plain.output("condor_q", ["-allusers", "-constraint", "JobStatus == 2", "-af", "ProcId"]);
  await waitFor("the jobs to be evicted", async () => (await running()) === "");
});

test("jobs go when the plan says: the one that waived its retirement at once, the rest when escalated", async () => {
  const mixed = await startLab({
    hosts: { node1: { daemons: ["collector", "negotiator", "schedd", "startd"] } },
    jobs: [
      { owner: "alice", state: "running", submit: { request_cpus: 2 } },
      { owner: "bob", state: "running", submit: { max_job_retirement_time: 0 } },
    ],
  });
  onTestFinished(() => mixed.stop());
  const admin = userWith(mixed.env);
  const running = () => mixed.output("condor_status", ["-constraint", "JobId =!= undefined", "-af", "RemoteUser"]);

  const drained = await admin.run("drain", "--yes", "--reason", "new disks", mixed.machine);
  expect(drained.stderr).toMatch(/1 running job on \S+ will be evicted at once: \d\.0 \(bob@/);
  expect(drained.stderr).toMatch(/1 running job on \S+ will be evicted in about \d+ min.*: \d\.0 \(alice@/);
  // Two cores, until 50 minutes after the job began.
  expect(drained.stderr).toContain("In all, about 1.7 core-hours would be lost if no job ends in time");
  await expect.poll(running, { timeout: 60_000 }).toBe("alice@lab.test\n");

  const escalated = await admin.run("drain", "--escalate", "--quick", "--yes", mixed.machine);
  expect(escalated).toMatchObject({ status: 0, stderr: expect.stringMatching(/evicted at once: \d\.0 \(alice@/) });
  await expect.poll(running, { timeout: 60_000 }).toBe("");
  expect(mixed.log("startd")).toContain("Initiating quick draining");
  const state = () => mixed.output("condor_status", ["-af", "State", "DrainReason"]);
  await expect.poll(state, { timeout: 60_000 }).toBe("Drained new disks\n");

  await mixed.output("condor_rm", ["alice"], { user: "alice" });
  await mixed.output("condor_rm", ["bob"], { user: "bob" });
  await mixed.output("condor_drain", ["-cancel", mixed.machine]);
  expect((await admin.json("drain", "--fast", "--resume", "--yes", mixed.machine)).value).toMatchObject([
    { result: "done" },
  ]);
  await expect
    .poll(() => mixed.log("startd"), { timeout: 60_000 })
    .toMatch(/fast draining[^]*resuming normal operation/);
});

test("Ctrl-C while a stopped startd holds up the command reports and logs an unknown outcome", async () => {
  const admin = userWith(lab.env);
  const listed = () => lab.output("condor_status", ["-af", "Draining"]);
  await waitFor("the collector to forget the last drain", async () => !(await listed()).includes("true"));
  await lab.signal("startd", "SIGSTOP");
  onTestFinished(() => lab.signal("startd", "SIGCONT"));

  const command = admin.start("drain", "--yes", lab.machine);
  const ended = Promise.all([once(command, "close"), text(command.stderr)]);
  await waitFor("the command to start", () => admin.actionLog().length > 0);
  command.kill("SIGINT");
  const [[status], stderr] = await ended;
  await lab.signal("startd", "SIGCONT");

  expect([status, stderr]).toEqual([1, expect.stringMatching(/the collector's copy[^]*is unknown: look at it/)]);
  expect(admin.actionLog().at(-1)).toMatchObject({ event: "finished", outcomes: [{ result: "unknown" }] });
});
