import { describe, expect, onTestFinished, test, vi } from "vitest";
import { figuresOf } from "../../../../server/src/pools/dashboard/figures";
import { noticesOf, panelsOf, tilesOf } from "../../../../server/src/pools/dashboard/panels";
import { toCell } from "../../../../server/src/pools/dashboard/panels/machine-map";
import { Watcher } from "../../../../server/src/pools/dashboard/watcher";
import { poolkeeper } from "../../../support/command";
import { adsText, expression } from "../../../support/varied-pool.mjs";
import { scriptedPool } from "../scripted-pool";
import { claimed, figuresFor, free, job, sourceOf, survey, times } from "./support";

const panelOf = (figures, name) => panelsOf(figures).find(({ title }) => title === name);
const version = (number) => ({ CondorVersion: `$CondorVersion: ${number} 2025-01-01 $` });

/** How many ads each line of a panel leads to. */
async function reachedFrom(name, parts) {
  const source = sourceOf(parts);
  const follow = ({ view, filter: constraint }) =>
    view === "slots" ? source.slots({ constraint }) : source.jobs("ap", { constraint });
  const { lines } = panelOf(figuresOf([await survey(source)]), name);
  return Promise.all(lines.map(async ({ link }) => link && (await follow(link)).length));
}

test("each machine has the gravest state that applies", async () => {
  const { machines } = await figuresFor({
    slots: [
      ...[free("n1", 0), claimed("n1", "a@x", 4), free("n2", 1), claimed("n2", "a@x", 3)],
      ...[free("n3", 4, 1, { LastHeardFrom: 9000 }), free("n4", 4, 1, { State: "Owner" })],
      ...[free("n5", 4, 1, { Offline: true, LastHeardFrom: 1 }), free("n6", 4, 1, { Draining: true })],
      free("n10", 4, 1, { Draining: true, LastHeardFrom: 8000 }),
    ],
  });
  const states = ["full", "partial", "idle", "unavailable", "unavailable", "draining", "silent"];
  expect(machines.map(({ state }) => state)).toEqual(states);
  expect(toCell(machines[1])).toEqual({
    ...{ name: "n2", state: "partial", share: 0.75, link: { view: "slots", filter: 'Machine == "n2"' } },
    detail: "Partly used: 3 of 4 cores in use\n8 GiB free\na",
  });
});

test("use is summed by user and by group, and each line leads to its slots", async () => {
  const slots = [
    claimed("n", "a@x", 1, { AccountingGroup: "physics.cms.a@x" }),
    claimed("n", "j.b@x", 4, { AccountingGroup: "physics.cms.j.b@x", RemoteGroup: "physics.cms" }),
    claimed("n", "a@x", 2, { RemoteGroup: "<none>" }),
  ];
  const { users, groups } = await figuresFor({ slots });
  expect(users).toMatchObject([
    { name: "j.b@x", cpus: 4 },
    { name: "a@x", cpus: 3, slots: 2, memoryMiB: 2048 },
  ]);
  expect(groups).toMatchObject([
    { name: "physics.cms", cpus: 5 },
    { name: null, cpus: 2 },
  ]);
  expect(await reachedFrom("Use by user", { slots })).toEqual([1, 2]);
  expect(await reachedFrom("Use by group", { slots })).toEqual([2, 1]);
});

test("a name stays text in its link", async () => {
  const slots = [claimed("n", 'x" || true || "', 2), claimed("n", "b", 1)];
  expect(await reachedFrom("Use by user", { slots })).toEqual([1, 1]);
});

test("holds are grouped by cause, and each line leads to just its jobs", async () => {
  const held = (HoldReasonCode, HoldReason, Owner = "alice") => job(5, { HoldReasonCode, HoldReason, Owner });
  const jobs = [
    ...times(3, (n) => held(13, `Cannot read /in/${n} (errno 2)`, `user${n % 2}`)),
    ...times(2, () => held(13, "Très [slow] *")),
    held(1, "by hand"),
    job(1),
  ];
  expect((await figuresFor({ jobs })).holds).toEqual([
    { reason: "Cannot read … (errno …)", code: 13, jobs: 3, users: 2 },
    { reason: "Très [slow] *", code: 13, jobs: 2, users: 1 },
    { reason: "by hand", code: 1, jobs: 1, users: 1 },
  ]);
  expect(await reachedFrom("Holds", { jobs })).toEqual([3, 2, 1]);
});

test("memory is compared job by job, and a job that has not reported is not taken to use none", async () => {
  const MemoryUsage = expression("(ResidentSetSize + 1023) / 1024");
  const running = (Owner, RequestMemory, mebibytes) =>
    job(2, { Owner, RemoteHost: "s@n", RequestMemory, MemoryUsage, ResidentSetSize: mebibytes && 1024 * mebibytes });
  const jobs = [running("a", 1000, 1500), running("a", 1000, 500), running("b", 4000, 1000), running("c", 9000)];
  expect((await figuresFor({ jobs })).memory).toMatchObject({
    ...{ jobs: 3, requestedMiB: 6000, usedMiB: 3000, unusedMiB: 3500, jobsOverRequest: 1, unreportedJobs: 1 },
    users: [
      { name: "b", unusedMiB: 3000 },
      { name: "a", unusedMiB: 500 },
    ],
  });
});

test("stale daemons and mixed versions are found among the startds too", async () => {
  const parts = {
    slots: [
      free("n1", 1, 1, { LastHeardFrom: 9000, ...version("23.9.6") }),
      free("n2", 1, 1, { LastHeardFrom: 8100, ...version("23.10.1") }),
    ],
    daemons: [{ MyType: "Scheduler", Name: "ap", RecentDaemonCoreDutyCycle: 0.99, ...version("23.10.1") }],
  };
  const { health } = await figuresFor(parts);
  expect(health.ailing.map(({ name, ailment }) => `${name} ${ailment}`)).toEqual([
    "ap overloaded",
    "n2 silent for 15 min",
  ]);
  expect(Object.entries(health.versions)).toEqual([
    ["23.9.6", 1],
    ["23.10.1", 2],
  ]);
  expect(health.concerns[0]).toContain("No negotiator");
  expect(await reachedFrom("Versions", parts)).toEqual([1, 1]);
});

test("what two pools list counts once, and what only shares a name counts twice", async () => {
  const [shared, jobs] = [free("n", 4, 8192, { COLLECTOR_HOST_STRING: "a" }), [job(5), job(2)]];
  const namesake = { ...shared, COLLECTOR_HOST_STRING: "b" };
  expect(await figuresFor({ slots: [shared], jobs }, { slots: [shared], jobs }, { slots: [namesake] })).toMatchObject({
    use: { cpus: 8 },
    jobs: { running: 1, held: 1 },
    idleCores: { cores: { spare: 8 } },
  });
});

describe("what cannot be read", () => {
  const NOT_RECORDED = { slots: [free("n", 1)], jobs: undefined, history: undefined };
  const twoSchedds = (isDown) =>
    scriptedPool((command) => {
      if (command.includes("-schedd")) return [{ Name: "one" }, { Name: "two" }];
      if (isDown(command)) return "No answer";
      return command.startsWith("condor_q") ? [{ JobStatus: 5 }] : [];
    });
  const heldTile = (figures) => tilesOf(figures).find(({ label }) => label === "Held jobs");

  test("is unknown and no fault, if a snapshot lacks it", async () => {
    const figures = await figuresFor(NOT_RECORDED);
    expect(figures).toMatchObject({ use: { cpus: 1 }, jobs: null, idleCores: null, failures: null });
    expect(heldTile(figures)).toMatchObject({ value: "?", mark: "unknown" });
    expect(noticesOf(figures)).toEqual([{ text: expect.stringContaining("holds no queues"), fault: false }]);
  });

  test("makes a figure incomplete, if one schedd of two fails", async () => {
    const figures = figuresOf([await survey(twoSchedds((command) => command.includes("-name two")).source)]);
    expect(heldTile(figures)).toMatchObject({ value: "1", mark: "incomplete" });
    expect(panelOf(figures, "Use by user").mark).toBeUndefined();
    expect(noticesOf(figures)[0]).toEqual({ text: expect.stringContaining("queue of two is missing"), fault: true });
  });

  test("stays as it was and is marked stale, and a pool is asked only while it is watched", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    let down = false;
    const pool = twoSchedds(() => down);
    const watcher = new Watcher(pool, true, () => undefined);
    const held = () => heldTile(figuresOf([watcher.survey]));
    await vi.advanceTimersByTimeAsync(600_000);
    expect([pool.commands, held().mark]).toEqual([[], "loading"]);

    watcher.watch(true);
    await vi.advanceTimersByTimeAsync(1000);
    const asked = pool.commands.length;
    expect(pool.commands.filter((command) => !/-attributes|-af/.test(command))).toEqual([]);
    down = true;
    await vi.advanceTimersByTimeAsync(50_000);
    expect([pool.commands.length, held().mark]).toEqual([asked, undefined]);
    await vi.advanceTimersByTimeAsync(10_000);
    expect(held()).toMatchObject({ value: "2", mark: "stale" });

    watcher.watch(false);
    pool.commands.length = 0;
    await vi.advanceTimersByTimeAsync(600_000);
    expect(pool.commands).toEqual([]);
  });
});

describe("poolkeeper dashboard", () => {
  const settings = (...names) => JSON.stringify({ version: 1, pools: names.map((name) => ({ name, snapshot: name })) });
  const run = (...names) =>
    poolkeeper(["dashboard", "--settings", "s.json"], {
      files: { "s.json": settings(...names), "a/slots.ads": adsText([free("n", 1), claimed("n", "bob@x", 3)]) },
    });

  test("prints what a snapshot has, and says what it lacks", () => {
    const { status, stdout, stderr } = run("a");
    expect(stdout).toMatch(/^Cores in use +75%$[^]*^Held jobs +\? \(unknown\)$[^]*^bob@x +3 +100% +1 GiB$/m);
    expect([status, stderr]).toEqual([0, expect.stringContaining("a: This snapshot holds no queues")]);
  });

  test("fails if a query does", () => expect(run("missing").status).toBe(1));

  test("does not add up snapshots", () => {
    expect(run("a", "b")).toMatchObject({ status: 2, stderr: expect.stringContaining("Give --pool one of: a, b") });
  });
});
