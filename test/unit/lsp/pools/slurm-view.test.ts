import { describe, expect, test } from "vitest";
import { guestNode } from "../../../../server/src/lsp/pools/slurm/guest-rows";
import { single } from "../../../../server/src/lsp/pools/views/branch";
import { pageOf } from "../../../../server/src/lsp/pools/views/tree";
import { slurmSchema } from "../../../../server/src/pools/settings/slurm";
import { planPilots } from "../../../../server/src/provision/slurm/plan";

const NOW = 1_800_000_000;
const SIZE = { cores: 4, memoryMiB: 4096, gpus: 0 };
const settings = slurmSchema.parse({ name: "hpc", account: "pilot", partition: "p", caps: { pilots: 3, cores: 12 } });
const pool = { name: "campus", settings: { name: "campus" } };

const job = (id, more = {}, cpus = 4) => ({
  ...{ id, name: "fit", user: "alice", partitions: ["p"], state: "PENDING", reason: "Resources", nodes: [] },
  ...{ submittedAt: NOW, eligibleAt: NOW },
  demand: {
    ...{ minNodes: 1, maxNodes: 1, tasks: 1, cpusPerTask: cpus, minCpusPerNode: cpus, cpusPerGpu: 0, limitMinutes: 5 },
    ...{ memory: { per: "node", MiB: 4096 }, gpus: { perNode: 0, perTask: 0, perJob: 0 }, constraint: "" },
    ...{ exclusive: false, licences: [], requiredNodes: [], excludedNodes: [], extras: [] },
  },
  ...more,
});
const pilot = (cluster, state, more = {}) => ({
  ...{ ...SIZE, id: `${cluster}.0`, node: `hpc-${cluster}x0`, state, features: [], submittedAt: NOW },
  ...(state === "running" && { startedAt: NOW, machine: "ep1" }),
  ...more,
});
const node = (name, states, allocatedCpus = 0) => ({
  ...{ name, states, partitions: ["p"], cpus: 4, allocatedCpus, memoryMiB: 4096, gpus: 0, allocatedGpus: 0 },
  ...{ allocatedMemoryMiB: allocatedCpus * 1024, features: [], startedAt: NOW, lastBusy: NOW },
});
const read = (data) => ({ last: { data, at: new Date(NOW * 1000) } });
const STOPPED = read({ state: "stopped", message: "", installed: [] });

function seen(more = {}) {
  const capacity = ["ep1", "ep2", "ep3"].map((machine) => {
    return { machine, partitionable: true, total: SIZE, free: SIZE, features: [] };
  });
  const world = { now: NOW, settings, jobs: [], nodes: [], pilots: [], capacity, schedd: "ap", notes: [], ...more };
  return read({ ...world, plan: planPilots(world) });
}

function viewOf(whole, readings = {}) {
  const top = () =>
    single(guestNode({ settings, pool }, { whole, slurm: whole, condor: whole, controller: STOPPED, ...readings }));
  const page = (parent, offset = 0, limit = 100) => pageOf(top(), { parent, offset, limit });
  const rows = (parent) => page(parent).rows.flatMap((row) => [row, ...rows(row.id)]);
  const row = (label) => rows(undefined).findLast((each) => each.label === label);
  const below = (label) => page(row(label).id).rows.map(({ status, label }) => `${status} ${label}`);
  return { page, row, below, commands: () => rows(undefined).flatMap(({ commands = [] }) => commands) };
}

const BUSY = {
  pilots: [pilot(7, "running")],
  nodes: [node("hpc-7x0", ["ALLOCATED", "DYNAMIC_NORM"], 4)],
  jobs: [job("1", { state: "RUNNING", nodes: ["hpc-7x0"] }), job("2")],
};

describe("with both systems in sight", () => {
  test("a pilot is joined to its job, its machine, its node and what runs there", () => {
    const { row, below } = viewOf(seen(BUSY));
    expect(row("hpc")).toMatchObject({
      description: "1 of 3 pilots, 4 of 12 cores · campus",
      commands: ["launchPilots"],
    });
    expect(row("hpc-7x0")).toMatchObject({ description: "busy · 4 cores, 4 GiB · ep1 · job 7.0", target: "7.0" });
    expect(row("hpc-7x0").documents.errorOutput).toContain("7.0.err");
    expect(below("hpc-7x0")).toEqual(["busy 1 fit"]);
  });

  test("a waiting job has its verdict and the pilots meant for it, and one that cannot run comes first", () => {
    const jobs = [job("1"), job("2"), job("3", {}, 64), job("4", { reason: "Dependency" })];
    const { row, below } = viewOf(seen({ jobs, pilots: [pilot(7, "queued", { job: "1" })] }));
    expect(below("Waiting jobs")).toEqual(["failed 3 fit", "idle 2 fit", "idle 1 fit", "idle 4 fit"]);
    expect(row("Waiting jobs").description).toMatch(/^1 cannot run, 1 without pilots, 1 covered, 1 /);
    expect([below("1 fit"), below("2 fit")]).toEqual([["idle hpc-7x0"], ["done 1 pilot to launch"]]);
    expect(row("hpc-7x0").waiting).toBe("ap#7.0");
  });

  test("a node whose pilot has gone is stale, and the site's own cannot be retired", () => {
    const { row, below } = viewOf(seen({ nodes: [node("hpc-7x0", ["IDLE"]), node("own1", ["IDLE"])] }));
    expect([below("Stale nodes"), below("Other nodes")]).toEqual([["warning hpc-7x0"], ["ok own1"]]);
    expect([row("hpc-7x0").target, row("own1").commands]).toEqual(["hpc-7x0", undefined]);
  });

  test("one that is retiring or leaving is not retired again, and one that leaves is not counted", () => {
    const pilots = [pilot(7, "running"), pilot(8, "leaving")];
    const { row, commands } = viewOf(seen({ pilots, nodes: [node("hpc-7x0", ["IDLE", "DRAIN"])] }));
    expect(commands()).not.toContain("retirePilot");
    expect(row("hpc").description).toMatch(/^1 of 3 pilots/);
  });

  test("10,000 waiting jobs come a page at a time, in a row that starts closed", () => {
    const { page, row } = viewOf(seen({ jobs: Array.from({ length: 10_000 }, (_, at) => job(`${at + 1}`)) }));
    const { id, children } = row("Waiting jobs");
    const last = page(id, 9990, 200);
    expect([children, last.total, last.rows.length]).toEqual(["collapsed", 10_000, 10]);
  });
});

describe("with one system down", () => {
  const whole = { ...seen(BUSY), failure: "It is down." };

  test("the pilots are still read, and Slurm's rows are stale", () => {
    const { below, commands } = viewOf(whole, { condor: read({ schedd: "ap", pilots: [pilot(9, "queued")] }) });
    expect(below("hpc")).toEqual([
      "failed It is down.",
      "idle Controller",
      "stale Waiting jobs",
      "ok Pilots",
      "stale Nodes",
    ]);
    expect(below("Pilots")).toEqual(["idle hpc-9x0"]);
    expect(commands()).toEqual(["startController"]);
  });

  test("Slurm is still read, and none of its nodes is called stale", () => {
    const controller = { ...STOPPED, failure: whole.failure };
    const { below, commands } = viewOf(whole, { slurm: read(BUSY), controller });
    expect(below("hpc")).toEqual([
      "failed It is down.",
      "stale Controller",
      "ok Waiting jobs",
      "stale Pilots",
      "ok Nodes",
    ]);
    expect(below("Nodes")).toEqual(["busy hpc-7x0"]);
    expect(commands()).toEqual([]);
  });

  test("what was never read is not shown as empty", () => {
    expect(viewOf({ failure: "It is down." }).below("hpc")).toEqual(["failed It is down.", "idle Controller"]);
  });
});

describe("the controller's row", () => {
  const warning = { level: "warning", code: "never", message: "Job 3 is too big." };
  const move = { reason: "Launch one.", result: "failed", message: "The schedd refused." };
  const lastDecision = { time: NOW, summary: "1 job waits.", finished: true, notes: [warning], moves: [move] };
  const withController = (status) =>
    viewOf(seen({ jobs: [job("3", {}, 64)] }), { controller: read({ installed: [], lastDecision, ...status }) });
  const asJob = (state) => [{ as: "job", id: "5.0", state }];

  test.each([
    ["running on ap · HTCondor job", ["stopController"], "running", { host: "ap", as: "job" }, asJob("running")],
    ["running on ap · started by hand", [], "running", { host: "ap" }, []],
    [
      "not running · its HTCondor job is held",
      ["startController", "stopController"],
      "installed",
      undefined,
      asJob("held"),
    ],
    ["not running", ["startController"], "stopped", undefined, []],
  ])("%s offers %j", (description, commands, state, running, installed) => {
    expect(withController({ state, running, installed }).row("Controller")).toMatchObject({ description, commands });
  });

  test("has the last decision, and its warnings are not repeated", () => {
    const { row, below } = withController({ state: "running", running: { host: "ap" } });
    expect(below("Controller")).toEqual([
      "ok Last decision",
      "failed The schedd refused.",
      "warning Job 3 is too big.",
    ]);
    expect(row("Last decision").description).toMatch(/2027.* · 1 job waits\.$/);
    expect(below("hpc").filter((line) => line.startsWith("warning"))).toEqual([]);
  });

  test("with none running, the warnings are the plan's of now", () => {
    const { below } = withController({ state: "stopped" });
    expect(below("Controller")).toEqual(["ok Last decision"]);
    expect(below("hpc")).toContainEqual(expect.stringMatching(/^warning Job 3: /));
  });
});
