import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { submitBatch } from "../lab/jobs.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { withTools } from "./pool-job-support.mjs";
import { userWith } from "./pool-user.mjs";

const PATIENTLY = { timeout: 90_000, interval: 1000 };
const on = (host) => `TARGET.Machine == "${host}.lab.test"`;

/** node1 has cores and little memory left, picky turns one project away, and every job on broken fails. */
const SCENARIO = {
  hosts: {
    node1: {
      daemons: ["collector", "negotiator", "schedd", "startd"],
      config: ["STARTER_UPDATE_INTERVAL = 2", "SHADOW_QUEUE_UPDATE_INTERVAL = 2"],
    },
    picky: {
      daemons: ["startd"],
      config: ['Rack = "b"', 'Welcome = TARGET.Project =!= "banned"', "STARTD_ATTRS = Rack Welcome", "START = Welcome"],
    },
    broken: { daemons: ["startd"], config: "USER_JOB_WRAPPER = /bin/false" },
  },
  jobs: [
    {
      owner: "alice",
      state: "running",
      submit: { request_memory: 3584, requirements: on("node1"), accounting_group: "physics" },
    },
    { owner: "bob", state: "held", count: 2, submit: { hold: true } },
  ],
};

let starting, lab;
afterAll(() => lab?.stop());

/** Someone who may only read. The first test to ask starts the lab. */
async function reader(context) {
  lab = await orSkip(context, (starting ??= startLab(SCENARIO)));
  return userWith(lab.envFor("reader"));
}

const figuresFor = async (user) => (await user.json("dashboard")).value;
const lines = async (tool, ...args) => (await lab.output(tool, args)).split("\n").slice(0, -1).sort();
const submit = (owner, count, commands) => submitBatch(lab, { owner, state: "idle", count, submit: commands });

/** The dashboard as the editor gets it, once every part has been read. */
async function watch(sidebar, ready = () => true) {
  const loaded = ({ panels }) => panels.every(({ mark }) => mark !== "loading");
  const probe = async () => {
    await sidebar.ask("refreshDashboard");
    const dashboard = await sidebar.ask("watchDashboard", { pool: null });
    return loaded(dashboard) && ready(dashboard) && dashboard;
  };
  return waitFor("the dashboard", probe, { timeoutMs: PATIENTLY.timeout });
}
const panelIn = ({ panels }, name) => panels.find(({ title }) => title === name);

describe.for([
  ["the lab's", () => lab.envFor("reader")],
  ["25.7.2", async (context) => withTools(lab, "reader", await orSkip(context, ensureReferenceTools()))],
])("with tools of %s", ([, envOf]) => {
  test("the figures are those of the pool, and of a snapshot of it", async (context) => {
    await reader(context);
    const user = userWith(await envOf(context));
    const expected = {
      gaps: [],
      use: { cpus: 12, cpusInUse: 1, freeCpus: 11 },
      jobs: { running: 1, idle: 0, held: 2 },
      users: [{ name: "alice@lab.test", cpus: 1, memoryMiB: 3584 }],
      groups: [{ name: "physics", cpus: 1 }],
      holds: [{ code: 15, jobs: 2, users: 1 }],
      memory: { jobs: 1, requestedMiB: 3584, users: [{ name: "alice" }] },
      idleCores: { cores: { usable: 0, spare: 11 }, approximate: false },
      health: { daemons: 9 },
    };
    await expect.poll(() => figuresFor(user), PATIENTLY).toMatchObject(expected);

    expect((await user.run("snapshot", "recorded")).status).toBe(0);
    const viewer = userWith({ PATH: "" }, [{ name: "recorded", snapshot: `${user.home}/recorded` }]);
    expect(await figuresFor(viewer)).toMatchObject(expected);
  });
});

test("the idle cores that it calls usable are those that the negotiator then fills", async (context) => {
  const user = await reader(context);
  await expect.poll(() => figuresFor(user), PATIENTLY).toMatchObject({ use: { cpusInUse: 1 } });
  await lab.stopDaemon("negotiator");
  const mine = 'JobBatchName =?= "waiting"';
  onTestFinished(() => lab.output("condor_rm", ["-constraint", mine], { user: "bob" }));
  try {
    const inRack = { batch_name: "waiting", requirements: 'TARGET.Rack == "b"' };
    await submit("bob", 2, inRack);
    await submit("bob", 3, { ...inRack, "+Project": '"banned"' });
    await submit("bob", 1, { batch_name: "waiting", request_memory: 2048, requirements: on("node1") });
    await expect
      .poll(async () => (await figuresFor(user)).idleCores, PATIENTLY)
      .toMatchObject({
        cores: { usable: 2, stranded: 3, unmatched: 4, spare: 2, untried: 0 },
        slots: { usable: ["slot1@picky.lab.test"], stranded: ["slot1@node1.lab.test"] },
        waitingJobs: 6,
        placedJobs: 2,
      });
  } finally {
    await lab.startDaemon("negotiator");
  }
  await expect
    .poll(
      () => lines("condor_q", "-allusers", "-constraint", `${mine} && JobStatus == 2`, "-af", "RemoteHost"),
      PATIENTLY,
    )
    .toEqual([expect.stringContaining("@picky"), expect.stringContaining("@picky")]);
  await expect
    .poll(async () => (await figuresFor(user)).idleCores, PATIENTLY)
    .toMatchObject({ cores: { usable: 0, stranded: 3, unmatched: 6 }, waitingJobs: 4 });
});

test("a machine that eats jobs is named, and one on which a broken script ran is not", async (context) => {
  const user = await reader(context);
  const brief = (executable, host) => ({ executable, batch_name: "brief", requirements: on(host) });
  await submit("alice", 4, brief("/bin/true", "broken"));
  await submit("alice", 8, brief("/bin/true", "picky"));
  await submit("bob", 4, brief("/bin/false", "picky"));
  await expect
    .poll(async () => (await figuresFor(user)).failures, PATIENTLY)
    .toEqual({
      runs: 16,
      failures: 8,
      nodes: [{ machine: "broken.lab.test", runs: 4, failures: 4, rateElsewhere: 0, users: 1, commonest: "exit 1" }],
    });

  const dashboard = await watch(await user.sidebar());
  expect(dashboard.map.cells[0]).toMatchObject({ name: "broken.lab.test", state: "failing" });
  const { filter } = panelIn(dashboard, "Failing machines").lines[0].link;
  expect(await lines("condor_history", "-constraint", filter, "-af", "ExitCode")).toEqual(["1", "1", "1", "1"]);
});

test("HTCondor takes each link for the rows that it stands for", async (context) => {
  const sidebar = await (await reader(context)).sidebar();
  const dashboard = await watch(sidebar, (each) => panelIn(each, "Memory").lines.length > 0);
  const [slots, jobs] = [
    ({ link }) => lines("condor_status", "-constraint", link.filter, "-af", "Machine"),
    ({ link }) => lines("condor_q", "-allusers", "-constraint", link.filter, "-af", "Owner"),
  ];
  expect(await slots(panelIn(dashboard, "Use by group").lines[0])).toEqual(["node1.lab.test"]);
  expect(new Set(await slots(dashboard.map.cells[2]))).toEqual(new Set(["picky.lab.test"]));
  expect(await jobs(panelIn(dashboard, "Holds").lines[0])).toEqual(["bob", "bob"]);
  expect(await jobs(panelIn(dashboard, "Memory").lines[0])).toEqual(["alice"]);
});

test("all pools count once what two of them list", async (context) => {
  await reader(context);
  const user = userWith(lab.envFor("reader"), [{ name: "here" }, { name: "again", collector: lab.collector }]);
  const once = { use: { cpus: 12 }, jobs: { held: 2 }, health: { daemons: 9 } };
  await expect.poll(() => figuresFor(user), PATIENTLY).toMatchObject({ pools: ["here", "again"], ...once });
  const { pool, choices, map } = await watch(await user.sidebar(), ({ notices }) => notices.length === 0);
  expect([pool, choices, map.cells.length]).toEqual([null, [null, "here", "again"], 3]);
});

test("a schedd that hangs leaves its figures stale or unknown, never zero", async (context) => {
  await reader(context);
  const user = userWith(lab.envFor("reader"), [{ name: "campus", deadline: 5 }]);
  const sidebar = await user.sidebar();
  await watch(sidebar, ({ notices }) => notices.length === 0);
  await lab.signal("schedd", "SIGSTOP");
  onTestFinished(() => lab.signal("schedd", "SIGCONT"));

  const dashboard = await watch(sidebar, (each) => panelIn(each, "Holds").mark === "stale" && !each.map.mark);
  expect(dashboard.tiles).toContainEqual(expect.objectContaining({ label: "Held jobs", value: "2", mark: "stale" }));
  const { status, value, stderr } = await user.json("dashboard");
  expect([status, value.jobs, value.holds, value.idleCores]).toEqual([1, null, null, null]);
  expect(stderr).toContain("campus: ");
});
