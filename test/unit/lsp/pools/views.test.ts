import { describe, expect, test } from "vitest";
import { findTargets } from "../../../../server/src/lsp/pools/candidates";
import { Plans } from "../../../../server/src/lsp/pools/plans";
import { summaryOf } from "../../../../server/src/lsp/pools/views/summary";
import { scriptedPool, slotAd } from "../../pools/scripted-pool";
import { sidebarOf } from "./sidebar";

test("only what a visible view shows is queried", async () => {
  const pool = scriptedPool(() => []);
  const { fleet, outline } = await sidebarOf([pool]);
  expect(outline("slots")).toEqual(["pool loading test", "message loading Loading…"]);
  expect(pool.commands).toEqual([]);
  fleet.watch(new Set(["slots"]));
  await fleet.invalidate();
  expect(pool.commands).toEqual([expect.stringMatching(/^condor_status -long -attributes Name,/)]);
  expect(outline("slots")).toEqual(["pool ok test", "message ok The collector lists no slot."]);
});

test("a read-only pool offers no action", async () => {
  const { rows } = await sidebarOf([scriptedPool(() => [slotAd("slot1@a")], { readOnly: true })], "slots");
  expect(rows("slots").map(({ actions }) => actions)).toEqual([[], [], []]);
});

test("a missing tool turns off its own action, and the Pools view says why", async () => {
  const pool = scriptedPool(() => [slotAd("slot1@a")]);
  pool.access.runner.missing = async () => new Map([["condor_off", "condor_off was not found."]]);
  const { row, rows } = await sidebarOf([pool], "slots", "daemons");
  expect(row("slots", "a").actions).toEqual(["drain", "reconfig", "restart"]);
  expect(rows("pools")[1].tooltip).toBe("Some actions are off, for want of condor_off.\ncondor_off was not found.");
});

test("after a failure the rows stay, with their ids, marked stale, under the cause", async () => {
  let reply = [slotAd("slot1@a")];
  const { fleet, rows, outline, targets } = await sidebarOf([scriptedPool(() => reply)], "slots");
  const ids = rows("slots").map(({ id }) => id);
  reply = "Error: communication error";
  fleet.reload();
  await fleet.invalidate();
  expect(outline("slots")).toEqual([
    "pool stale test",
    expect.stringMatching(/^message failed Cannot reach the collector/),
    "machine stale a",
    "slot stale slot1",
  ]);
  expect(rows("slots").map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
  expect(targets("slots", "a", "drain")).toEqual([]);
});

test("broken settings are a row, and no pool at all is none", async () => {
  const broken = await sidebarOf(() => {
    throw new Error("Broken. (f:1:1)");
  });
  expect(broken.outline("pools")).toEqual(["message failed Broken. (f:1:1)"]);
  expect((await sidebarOf([])).page("pools")).toEqual({ rows: [], total: 0 });
});

test("a plan dies when its pool is made read-only while the dialog is open", async () => {
  const writable = scriptedPool(() => [slotAd("slot1@a")]);
  let pool = writable;
  const { fleet } = await sidebarOf(() => [pool]);
  const plans = new Plans(fleet, async () => {});
  const { id } = await plans.make({ action: "drain", options: {}, pool: "test", targets: ["a"] });
  pool = scriptedPool(() => [], { readOnly: true });
  fleet.reload();
  await expect(plans.run(id)).rejects.toThrow(/settings of pool test have changed/);
  expect(writable.commands.join()).not.toContain("condor_drain");
});

describe("the Pools view", () => {
  const daemon = (MyType, Name, more) => ({ MyType, Name, LastHeardFrom: 5000, CondorVersion: "23.9.6", ...more });
  const schedd = (Name, CollectorHost, TotalIdleJobs) => daemon("Scheduler", Name, { CollectorHost, TotalIdleJobs });
  const slot = (name, home) => slotAd(name, { Cpus: 8, COLLECTOR_HOST_STRING: home });
  const poolOf = (name, daemons, slots = []) => ({
    ...scriptedPool((command) => (command.includes("-any") || typeof daemons === "string" ? daemons : slots)),
    name,
  });
  const look = (...pools) => sidebarOf(pools, "daemons", "slots");

  test("what two pools list is counted once, but not what only shares a name", async () => {
    const { row, fleet } = await look(
      poolOf(
        "a",
        [schedd("flocks", "cm-a", 10), schedd("ap", "cm-a", 1)],
        [slot("slot1@both", "cm-a"), slot("slot1@n", "cm-a")],
      ),
      poolOf(
        "b",
        [schedd("flocks", "cm-a", 10), schedd("ap", "cm-b", 2)],
        [slot("slot1@both", "cm-a"), slot("slot1@n", "cm-b")],
      ),
    );
    expect(row("pools", "b").description).toBe("0 of 16 cores in use · 12 idle");
    expect(row("pools", "All pools").description).toBe("0 of 24 cores in use · 13 idle");
    expect(summaryOf(fleet)).toMatchObject({ text: "0/24 cores · 13 idle", failing: 0 });
  });

  test("a total that lacks a pool says so", async () => {
    const { row, fleet } = await look(poolOf("a", [schedd("ap", "cm", 1)]), poolOf("b", "communication error"));
    expect(row("pools", "All pools")).toMatchObject({ status: "warning", description: "incomplete · 1 idle" });
    expect(summaryOf(fleet)).toMatchObject({ failing: 1, detail: "a: 1 idle\nb: not answering" });
  });

  test("no row and no list offers an action on a schedd that only flocks here", async () => {
    const own = ["a", "b", "c", "d"].map((name) => daemon("Scheduler", name));
    const visitor = daemon("Scheduler", "theirs", { PoolkeeperVisitingFrom: "other" });
    const folded = await look(poolOf("ours", [...own, visitor]));
    expect(folded.targets("pools", "5 schedds", "off")).toEqual(["schedd/a", "schedd/b", "schedd/c", "schedd/d"]);
    const { things } = await findTargets(folded.fleet.get("ours"), "off", new AbortController().signal);
    expect(things.map(({ value }) => value)).toEqual(folded.targets("pools", "5 schedds", "off"));
    // It can be selected together with a row that has the action.
    expect((await look(poolOf("ours", [visitor]))).targets("pools", "schedd", "off")).toEqual([]);
  });

  test("health comes first, and many masters are folded, with their versions", async () => {
    const masters = [1, 2, 3, 4].map((n) => daemon("DaemonMaster", `n${n}`));
    const lost = daemon("DaemonMaster", "lost", { LastHeardFrom: 4280, CondorVersion: "24.0.1" });
    const busy = daemon("Scheduler", "ap", { RecentDaemonCoreDutyCycle: 0.99 });
    const collector = daemon("Collector", "cm", { LastHeardFrom: 4200 });
    const { outline, row, rows } = await look(poolOf("a", [collector, busy, lost, ...masters]));
    expect(outline("pools").slice(0, 7)).toEqual([
      "pool warning a",
      expect.stringMatching(/^message warning No negotiator/),
      expect.stringMatching(/^message warning 1 daemon stopped reporting: master lost\./),
      expect.stringMatching(/^message warning 1 daemon cannot keep up: schedd ap\./),
      "daemon ok collector",
      "daemon warning schedd",
      "group ok 5 masters",
    ]);
    expect(row("pools", "5 masters").description).toBe("23.9.6 (4), 24.0.1 (1)");
    expect(rows("pools")[7].description).toBe("lost · silent for 12 min · 24.0.1");
  });
});
