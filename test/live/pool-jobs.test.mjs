import { join } from "node:path";
import { expect, test } from "vitest";
import { makePlan } from "../../server/src/pools/actions/plan.ts";
import { runPlan } from "../../server/src/pools/actions/run.ts";
import { loadPools } from "../../server/src/pools/pool.ts";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import {
  NEVER_RUNS,
  ODD_TEXTS,
  PATIENT,
  sharedFolder,
  SLEEPER,
  SMALL,
  STATUS,
  withEmptyQueue,
  withTools,
} from "./pool-job-support.mjs";
import { userWith } from "./pool-user.mjs";

const SOON = { timeout: 60_000 };

let lab, queue;
withEmptyQueue((started) => ({ lab, queue } = started));

const as = (user, pools = [PATIENT]) => userWith(lab.envFor(user), pools);
const results = ({ value }) => Object.fromEntries(value.map(({ target, result }) => [target, result]));
const outcome = (result, message) => ({ result, message: expect.stringMatching(message) });
const offItsSlot = (id) => expect.poll(() => queue.values(id, "RemoteHost"), SOON).toEqual(["undefined"]);
/** For what must happen between the plan and its run. */
const plan = (user, action, options, targets) =>
  makePlan(loadPools(undefined, lab.envFor(user))[0], { action, options }, targets);
const run = (planned) => runPlan(planned, async () => {});

test("a running job is held, released and removed, with its reasons, and each is logged", async () => {
  const alice = as("alice");
  const id = await queue.start("alice");
  const held = await alice.run("hold", "--yes", "--reason", "disk is full", id);
  expect(held).toMatchObject({ status: 0, stdout: `${id} is held: disk is full (by user alice)\n` });
  expect(held.stderr).toMatch(/1 running job will be stopped, losing .* core-hours/);
  expect(await queue.values(id, "JobStatus")).toEqual([STATUS.held]);

  await offItsSlot(id);
  const full = `${lab.machine}#${id}`;
  expect(results(await alice.json("release", "--yes", "--reason", "mended", full))).toEqual({ [full]: "done" });
  expect(await queue.values(id, "ReleaseReason")).toEqual(["mended (by user alice)"]);

  expect(results(await alice.json("remove", "--yes", "--reason", 'not "needed"', id))).toEqual({ [id]: "done" });
  await expect.poll(() => queue.past(id, "RemoveReason"), SOON).toEqual(['not "needed" (by user alice)']);
  const finished = alice.actionLog().filter(({ event }) => event === "finished");
  expect(finished.map(({ action }) => action)).toEqual(["hold", "release", "remove"]);
});

test.for(["vacate", "vacate --fast"])("%s takes a job off its slot", async (command) => {
  const id = await queue.start("alice");
  const [before] = await queue.values(id, "NumShadowStarts");
  const vacated = await as("alice").json(...command.split(" "), "--yes", id);
  // A slow machine may take longer to stop it than reading back waits.
  expect(vacated.value[0].message).toMatch(/has left its slot|is still running/);
  await expect.poll(() => queue.values(id, `NumShadowStarts > ${before}`), SOON).toEqual(["true"]);
});

test("an edit and a priority reach exactly the named jobs, and the plan shows the old values", async () => {
  const alice = as("alice");
  const cluster = await queue.submit("alice", NEVER_RUNS, 3);
  const edited = await alice.json("edit", "--yes", "RequestMemory", "2 * 1024", `${cluster}.0`, `${cluster}.2`);
  expect(edited.status).toBe(0);
  expect(edited.stderr).toContain("RequestMemory becomes 2 * 1024. It is now: 64 (2).");
  expect(await queue.values(cluster, "RequestMemory")).toEqual(["2048", "64", "2048"]);

  expect((await alice.run("priority", "--yes", "-5", cluster)).status).toBe(0);
  expect(await queue.values(cluster, "JobPrio")).toEqual(["-5", "-5", "-5"]);

  // The schedd respells the first, and rounds the second up.
  const respelt = "ifThenElse(X is 1e10, { - 1, TRUE, 0.1234567890123456789 }, [bb = 1; a = 2])";
  expect(await alice.run("edit", "--yes", "Odd", respelt, cluster)).toMatchObject({ status: 0 });
  expect(await alice.run("edit", "--yes", "ImageSize", "1234567", cluster)).toMatchObject({ status: 0 });
});

test("the plan refuses wrong ids and states, and passes over the unfit jobs of a cluster", async () => {
  const alice = as("alice");
  const cluster = await queue.submit("alice", NEVER_RUNS, 3);
  await lab.output("condor_hold", [`${cluster}.1`], { user: "alice" });
  const held = await alice.json("hold", "--yes", `${cluster}.0`, `${cluster}.1`, "9999.0", "alice", "nosuch#1.0");
  expect(held.status).toBe(1);
  expect(Object.fromEntries(held.value.map((each) => [each.target, each]))).toMatchObject({
    [`${cluster}.0`]: { result: "done" },
    [`${cluster}.1`]: outcome("failed", /already held/),
    "9999.0": outcome("failed", /not in the queue/),
    alice: outcome("failed", /no job id/),
    "nosuch#1.0": outcome("failed", /lists no schedd "nosuch"/),
  });

  const released = await alice.json("release", "--yes", cluster);
  expect(released).toMatchObject({ status: 0, stderr: expect.stringContaining("Passed over: 1 job. It is idle") });
  expect(results(released)).toEqual({ [`${cluster}.0`]: "done", [`${cluster}.1`]: "done" });
  expect((await alice.json("vacate", "--yes", cluster)).value).toMatchObject([outcome("failed", /not running/)]);
  expect((await alice.json("hold", "--yes", "--constraint", "false")).value).toMatchObject([
    outcome("failed", /No job/),
  ]);
});

test("a half-denied bulk action gives each job's own outcome", async () => {
  const own = await queue.submit("alice", NEVER_RUNS, 2);
  const others = await queue.submit("bob", NEVER_RUNS, 2);
  const constraint = ["--constraint", `ClusterId >= ${own}`];
  for (const action of [["priority", "7"], ["hold"], ["remove"]]) {
    const answer = await as("alice").json(...action, "--yes", ...constraint);
    expect(answer.stderr).toContain("Owned by alice (2), bob (2).");
    const denied = outcome("failed", /permission (was )?denied/i);
    expect(answer).toMatchObject({ status: 1, value: [{ result: "done" }, { result: "done" }, denied, denied] });
  }
  await expect.poll(() => queue.past(own, "JobPrio"), SOON).toEqual(["7", "7"]);
  expect(await queue.values(others, "strcat(JobStatus, JobPrio)")).toEqual(["10", "10"]);
});

test("a super user is denied until a first submission, and is told so", async () => {
  const admin = as("admin");
  const id = `${await queue.submit("bob", NEVER_RUNS)}.0`;
  const cure = outcome("failed", /QUEUE_SUPER_USERS.*submit one job there/);
  expect((await admin.json("hold", "--yes", id)).value).toMatchObject([cure]);
  expect((await admin.json("priority", "--yes", "3", id)).value).toMatchObject([cure]);

  await queue.submit("admin", "hold = true");
  expect((await admin.run("hold", "--yes", id)).status).toBe(0);
  expect((await admin.run("priority", "--yes", "3", id)).status).toBe(0);
  expect(await queue.values(id, "strcat(JobStatus, JobPrio)")).toEqual(["53"]);
});

test("a user who may only read, and a read-only pool, change nothing", async () => {
  const running = await queue.start("alice");
  const held = `${await queue.submit("alice", "hold = true")}.0`;
  const file = join(sharedFolder(lab, { "a.sub": `${SLEEPER}queue\n` }), "a.sub");
  const changes = [
    ...[["hold"], ["remove"], ["vacate"], ["edit", "Tag", "1"], ["priority", "1"]].map((each) => [...each, running]),
    ["release", held],
    ["submit", file],
  ];
  const onlooker = as("alice", [{ name: "partner", readOnly: true }]);
  for (const change of changes) {
    const [denied, refused] = await Promise.all([as("reader"), onlooker].map((user) => user.json(...change, "--yes")));
    expect(denied).toMatchObject({ status: 1, value: [outcome("failed", /was denied|WRITE/)] });
    expect(refused).toMatchObject({ status: 1, value: [outcome("failed", /read-only/)] });
  }
  const state = await lab.output("condor_q", [
    "-allusers",
    "-constraint",
    "JobStatus != 3",
    "-af",
    "JobStatus",
    "JobPrio",
    "Tag",
  ]);
  expect(state).toBe("2 0 undefined\n5 0 undefined\n");
});

test("odd reasons and values arrive as typed, and those that cannot are refused", async () => {
  const alice = as("alice");
  const id = `${await queue.submit("alice", NEVER_RUNS)}.0`;
  for (const text of ODD_TEXTS) {
    for (const [action, attribute] of Object.entries({ hold: "HoldReason", release: "ReleaseReason" })) {
      expect(await alice.run(action, "--yes", "--reason", text, id)).toMatchObject({ status: 0 });
      expect(await queue.values(id, attribute)).toEqual([`${text} (by user alice)`]);
    }
    expect(await alice.run("edit", "--yes", "Note", `"${text.replaceAll('"', '\\"')}."`, id)).toMatchObject({
      status: 0,
    });
    expect(await queue.values(id, "Note")).toEqual([`${text}.`]);
  }
  const broken = await alice.json("hold", "--yes", "--reason", "two\nlines", id);
  expect(broken.value).toMatchObject([outcome("failed", /line break/)]);
  // Only a shell can hand over a byte that is no UTF-8.
  const latin = await alice.typing("", "hold", "--yes", "--reason", `"$(printf 'caf\\351')"`, id);
  expect(latin).toMatchObject({ status: 1, stdout: expect.stringContaining("not valid UTF-8") });
  expect(await queue.values(id, "JobStatus")).toEqual([STATUS.idle]);
});

test("a job that leaves after the plan costs only itself, and one that arrives is not hit", async () => {
  const cluster = await queue.submit("alice", NEVER_RUNS, 2);
  const everything = [`ClusterId >= ${cluster}`];
  const hold = await plan("alice", "hold", { byConstraint: true }, everything);
  const priority = await plan("alice", "priority", { byConstraint: true, priority: 9 }, everything);
  await lab.output("condor_rm", [`${cluster}.0`], { user: "alice" });
  await expect.poll(() => queue.values(cluster, "ProcId"), SOON).toEqual(["1"]);
  const later = await queue.submit("alice", NEVER_RUNS);

  for (const planned of [hold, priority]) {
    expect(await run(planned)).toMatchObject([outcome("failed", /left the queue/), { result: "done" }]);
  }
  expect(await queue.values(later, "strcat(JobStatus, JobPrio)")).toEqual(["10"]);
});

test("removing a cluster that has a factory leaves no jobs to come", async () => {
  const cluster = await queue.submit("alice", `${NEVER_RUNS}max_materialize = 2`, 30);
  await expect.poll(() => queue.values(cluster, "ProcId"), SOON).toEqual(["0", "1"]);
  const alice = as("alice");
  expect((await alice.run("remove", "--dry-run", `${cluster}.0`)).stdout).toContain("name the cluster alone");
  const removed = await alice.json("remove", "--yes", cluster);
  expect(results(removed)).toEqual({ [`${cluster}.0`]: "done", [`${cluster}.1`]: "done" });
  await expect.poll(() => lab.output("condor_q", ["-factory", "-allusers", "-af", "ClusterId"]), SOON).toBe("");
});

test("thousands of scattered jobs take a few commands, and the others are left alone", async () => {
  const cluster = await queue.submit("alice", NEVER_RUNS, 8000);
  const even = ["--constraint", `ClusterId == ${cluster} && ProcId % 2 == 0`];
  const alice = as("alice");
  for (const action of [["hold"], ["priority", "1"]]) {
    const { status, value } = await alice.json(...action, "--yes", ...even);
    expect([status, value.length]).toEqual([0, 4000]);
    expect(alice.actionLog().at(-1).commands.length).toBeLessThan(10);
  }
  const states = await queue.values(cluster, "strcat(ProcId % 2, JobStatus, JobPrio)");
  expect(new Set(states)).toEqual(new Set(["051", "110"]));
});

test("a stopped schedd is reported, and an action that it interrupts is unknown and never takes effect", async () => {
  const id = `${await queue.submit("alice", NEVER_RUNS)}.0`;
  const file = join(sharedFolder(lab, { "a.sub": `${SLEEPER}hold = true\nqueue\n` }), "a.sub");
  const intents = [
    ["hold", {}, [id]],
    ["priority", { priority: 4 }, [id]],
    ["submit", {}, [file]],
  ];
  const plans = await Promise.all(intents.map((intent) => plan("alice", ...intent)));
  await lab.signal("schedd", "SIGSTOP");
  try {
    const [late, ...interrupted] = await Promise.all([as("alice", []).json("remove", "--yes", id), ...plans.map(run)]);
    expect(late.value).toMatchObject([outcome("failed", /No answer from the schedd .* within 15 s/)]);
    expect(interrupted.flat()).toMatchObject([
      outcome("unknown", /No answer.*Reading back failed/),
      outcome("unknown", /No answer.*Reading back failed/),
      outcome("unknown", /Any that arrived match PoolkeeperSubmission == "/),
    ]);
  } finally {
    await lab.signal("schedd", "SIGCONT");
  }
  // The schedd takes connections in order, so it has dealt with the dead ones by the time it answers this.
  const states = ["-allusers", "-constraint", "JobStatus != 3", "-af", "JobStatus", "JobPrio"];
  expect(await lab.output("condor_q", states)).toBe("1 0\n");
});

test("the tools of 25.7.2 do each action", async (context) => {
  const alice = userWith(await withTools(lab, "alice", await orSkip(context, ensureReferenceTools())), [PATIENT]);
  const folder = sharedFolder(lab, {
    "job.sh": "#!/bin/sh\necho started\nexec sleep 86400\n",
    "a.sub": `executable = job.sh\noutput = a.out\n${SMALL}queue\n`,
  });
  const [submitted] = (await alice.json("submit", "--yes", join(folder, "a.sub"))).value;
  expect(submitted).toMatchObject(outcome("done", /cluster \d+/));
  const id = `${/is cluster (\d+)/.exec(submitted.message)[1]}.0`;
  expect((await queue.values(id, "CondorVersion")).join()).toContain("25.7.2");
  await expect.poll(async () => (await alice.run("output", id)).stdout, SOON).toBe("started\n");

  expect((await alice.json("vacate", "--yes", "--fast", id)).value[0].message).toMatch(/left its slot|still running/);
  const [reason] = ODD_TEXTS;
  for (const action of [
    ["priority", "2"],
    ["edit", "Note", '"a"'],
    ["hold", "--reason", reason],
    ["release"],
    ["remove"],
  ]) {
    expect(await alice.json(...action, "--yes", id)).toMatchObject({ status: 0, value: [{ result: "done" }] });
    if (action[0] === "hold") await offItsSlot(id);
  }
  await expect
    .poll(() => queue.past(id, "strcat(JobPrio, Note, LastHoldReason)"), SOON)
    .toEqual([`2a${reason} (by user alice)`]);
  const others = await queue.submit("bob", NEVER_RUNS);
  expect((await alice.json("hold", "--yes", others)).value).toMatchObject([outcome("failed", /Permission denied/)]);
});
