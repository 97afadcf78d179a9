import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { withTools } from "./pool-job-support.mjs";
import { userWith } from "./pool-user.mjs";

const SECRET = "s3cr3t";
/** They are held from the start, so nothing is ever fetched. */
const WITH_SECRETS = `
executable = /bin/true
transfer_executable = false
hold = true
arguments = --password ${SECRET}
environment = "KEY=${SECRET}"
should_transfer_files = yes
transfer_input_files = https://me:${SECRET}@127.0.0.1/a, https://127.0.0.1/b?signature=${SECRET}
+SiteToken = "${SECRET}"
+Note = "$(ProcId) \\"quoted\\" \`x\` é"
queue 4
`;

let lab, cluster;
beforeAll(async () => {
  lab = await startLab("pool");
  cluster = Number.parseInt(await lab.output("condor_submit", ["-terse"], { user: "alice", input: WITH_SECRETS }));
  for (const proc of [0, 1, 2]) {
    await lab.output("condor_rm", [`${cluster}.${proc}`], { user: "alice" });
    await waitFor("the job to leave", () => lab.output("condor_history", [`${cluster}.${proc}`, "-af", "ProcId"]));
  }
  const count = async (constraint) =>
    (await lab.output("condor_status", ["-any", "-constraint", constraint, "-af", "Name"])).split("\n").length - 1;
  await waitFor("three busy slots", async () => (await count('Activity == "Busy"')) === 3);
  for (const type of ["Accounting", "Submitter"]) await waitFor(type, () => count(`MyType == "${type}"`));
});
afterAll(() => lab?.stop());

/** Someone with no HTCondor. */
const viewerOf = (snapshot) => userWith({ PATH: "" }, [{ name: "recorded", snapshot }]);
const newFolder = () => join(temporaryFolder(), "recorded");
const ids = (jobs) => jobs.map(({ ClusterId, ProcId }) => `${ClusterId}.${ProcId}`);
const names = (slots) => slots.map(({ Name }) => Name).sort();

describe.for([
  ["the lab's", () => lab.envFor("reader")],
  ["25.7.2", async (context) => withTools(lab, "reader", await orSkip(context, ensureReferenceTools()))],
])("with tools of %s", ([, environment]) => {
  test("a snapshot shows what the pool showed, without its secrets", async (context) => {
    const [user, folder] = [userWith(await environment(context)), newFolder()];
    const recording = await user.json("snapshot", folder);
    expect(recording).toMatchObject({ status: 0, value: { counts: { slots: 4, jobs: 8, history: 3 }, failures: [] } });

    const viewer = viewerOf(folder);
    const [live, recorded] = await Promise.all([user, viewer].map(async ({ json }) => (await json("jobs")).value));
    expect(ids(recorded).sort()).toEqual(ids(live).sort());
    expect(names((await viewer.json("slots")).value)).toEqual(names((await user.json("slots")).value));
    expect((await viewer.run("history")).stdout).toBe((await user.run("history")).stdout);

    const [before, after] = [live, recorded].map((jobs) => jobs.find(({ ClusterId }) => ClusterId === cluster));
    expect(JSON.stringify(before).split(SECRET)).toHaveLength(6);
    expect(after).toMatchObject({ Note: before.Note, Requirements: before.Requirements });
    const text = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
    expect(text.join("")).not.toMatch(new RegExp(`${SECRET}|ClaimId|^Capability|^TransferKey`, "im"));
    expect(readFileSync(join(folder, "users.ads"), "utf8")).toMatch(/"Accounting"[^]*"Submitter"|"Submitter"[^]*"Acc/);
  });

  test("slots are grouped by an expression's value, live as in a snapshot", async (context) => {
    const [user, folder] = [userWith(await environment(context)), newFolder()];
    await user.run("snapshot", folder);
    for (const { sidebar } of [user, viewerOf(folder)]) {
      const { show, ask } = await sidebar();
      await show("slots");
      // The lab's slots have SlotWeight = Cpus.
      const page = { view: "slots", filter: 'State == "Claimed"', groupBy: "SlotWeight", offset: 0, limit: 10 };
      const groups = async () => (await ask("rows", { ...page, parent: (await ask("rows", page)).rows[0].id })).rows;
      await expect.poll(groups, { timeout: 60_000 }).toMatchObject([{ kind: "group", label: "1" }]);
    }
  });

  test("history lists the newest first, within a limit and a constraint", async (context) => {
    const { json, run } = userWith(await environment(context));
    expect(ids((await json("history", "--limit", "2")).value)).toEqual([`${cluster}.2`, `${cluster}.1`]);
    expect(ids((await json("history", "--constraint", "ProcId == 0")).value)).toEqual([`${cluster}.0`]);
    expect(await json("history", "--constraint", "false")).toMatchObject({ status: 0, value: [] });
    expect((await run("history", "--schedd", lab.machine)).stdout).toMatch(
      /alice +[\d-]+ [\d:]+ +removed +\/bin\/true/,
    );
    expect(await run("history", "--schedd", "typo")).toMatchObject({ status: 1, stdout: "" });
    expect(await run("history", "--limit", "0")).toMatchObject({ status: 2, stdout: "" });
  });
});

test("a job matches the same slots in a snapshot and in a plain dump as in the pool", async () => {
  const [user, folder] = [userWith(lab.env), newFolder()];
  const [job, dump] = ["job.ad", "dump.ads"].map((name) => join(user.home, name));
  const idle = ["-allusers", "-limit", "1", "-long", "-constraint", "JobStatus == 1"];
  writeFileSync(job, await lab.output("condor_q", idle));
  writeFileSync(dump, await lab.output("condor_status", ["-long"]));
  await user.run("snapshot", folder);
  const { slots, rejectedByJob, clauses } = (await user.json("match", "--job", job)).value;
  for (const snapshot of [folder, dump]) {
    const { value } = await viewerOf(snapshot).json("match", "--job", job);
    expect(value).toMatchObject({ slots, rejectedByJob, clauses });
  }
  expect(await viewerOf(dump).run("jobs")).toMatchObject({ status: 1, stderr: expect.stringContaining("no queues") });
});

test("a drain's reason with line breaks hides no slot, live or recorded", async () => {
  const [user, folder, reason] = [userWith(lab.env), newFolder(), 'a "b" c\n\nCpus = 9\nc\\'];
  await lab.output("condor_drain", ["-reason", reason, lab.machine]);
  onTestFinished(() => lab.output("condor_drain", ["-cancel", lab.machine]));
  const reasons = async ({ json }) => (await json("slots")).value?.map(({ DrainReason }) => DrainReason);
  await expect.poll(() => reasons(user), { timeout: 60_000 }).toEqual(Array(4).fill(reason));
  await user.run("snapshot", folder);
  expect(await reasons(viewerOf(folder))).toEqual(Array(4).fill(reason));
});

describe("with a stopped schedd", () => {
  async function stopSchedd() {
    await lab.signal("schedd", "SIGSTOP");
    onTestFinished(() => lab.signal("schedd", "SIGCONT"));
  }

  test("history fails at the deadline, and a snapshot keeps the failure", async () => {
    await stopSchedd();
    const [user, folder] = [userWith(lab.env), newFolder()];
    const failed = { status: 1, stderr: expect.stringMatching(/No answer from the schedd \S+ within 15 s/) };
    const ends = await Promise.all([user.run("history"), user.run("snapshot", folder)]);
    expect(ends).toMatchObject([{ ...failed, stdout: "" }, failed]);
    const viewer = viewerOf(folder);
    for (const command of ["jobs", "history"])
      expect(await viewer.json(command)).toMatchObject({ ...failed, stdout: "" });
    expect((await viewer.json("slots")).value).toHaveLength(4);
  });

  test.each([
    ["SIGINT", /Cannot read/],
    ["SIGKILL", /not finished/],
  ])("a recording that gets %s leaves no snapshot", async (signal, complaint) => {
    await stopSchedd();
    const folder = newFolder();
    const recording = userWith(lab.env).start("snapshot", folder);
    const exited = once(recording, "exit");
    await waitFor("the slots to be recorded", () => existsSync(join(folder, ".recording/jobs.ads")));
    recording.kill(signal);
    await exited;
    expect(await viewerOf(folder).run("slots")).toMatchObject({ status: 1, stderr: expect.stringMatching(complaint) });
  });
});

test("a laptop with no HTCondor records a pool through ssh", async (context) => {
  const remote = await orSkip(context, startLab("two-pools"));
  onTestFinished(() => remote.stop());
  const [user, folder] = [userWith(await remote.laptop(), [{ name: "far", ssh: "far.lab.test" }]), newFolder()];
  expect(await user.json("snapshot", folder)).toMatchObject({ status: 0, value: { counts: { jobs: 3, history: 0 } } });
  const viewer = viewerOf(folder);
  expect((await viewer.json("jobs")).value.map(({ Owner }) => Owner).sort()).toEqual(["alice", "alice", "bob"]);
  expect(names((await viewer.json("slots")).value)).toContain("slot1@far.lab.test");
});
