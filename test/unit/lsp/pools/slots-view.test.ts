import { expect, test } from "vitest";
import { scriptedPool, slotAd } from "../../pools/scripted-pool";
import { sidebarOf } from "./sidebar";

const SLOTS = [
  slotAd("slot1@n10", { Rack: "r1", Draining: true }),
  slotAd("slot1@n2", { Rack: "r1", Cpus: 6, Memory: 12800, GPUs: 1 }),
  slotAd("slot1_1@n2", { Rack: "r1", Cpus: 2, Memory: 512, GPUs: 1, State: "Claimed", RemoteUser: "alice@site" }),
  slotAd("slot1@n1", { Rack: "r2", State: "Owner" }),
  slotAd("slot1@n11"),
];

/** With the side query that the arrangement needs, if any, answered. */
async function arranged(arrangement, answer = () => SLOTS) {
  const pool = scriptedPool(answer);
  const sidebar = await sidebarOf([pool], "slots");
  const view = { view: "slots", ...arrangement };
  sidebar.rows(view);
  await sidebar.fleet.invalidate();
  return { ...sidebar, view, pool, labels: sidebar.rows(view).map(({ label }) => label) };
}

test("machines come in pages, in natural order, and offer what fits their state", async () => {
  const { page } = await arranged({});
  expect(page("slots", page("slots").rows[0].id, 1, 2)).toMatchObject({
    total: 4,
    rows: [
      { label: "n2", status: "busy", pool: "test", actions: ["drain", "reconfig", "restart", "off"] },
      { label: "n10", status: "draining", actions: ["cancelDrain", "escalateDrain", "reconfig", "restart", "off"] },
    ],
  });
});

test("a machine says what is free, and who runs there", async () => {
  const { row } = await arranged({});
  expect(row("slots", "n2").description).toBe("free: 6 of 8 cores, 12.5 GiB, 1 of 2 GPUs · alice");
  expect(row("slots", "n1").description).toBe("free: 0 of 1 core, 0 MiB");
});

test("a group stands for those of its machines that can take the action", async () => {
  const { view, rows, targets } = await arranged({ groupBy: "Rack" });
  expect(rows(view).filter(({ kind }) => kind === "group")).toMatchObject([
    { label: "r1", description: "2 machines · 1 draining · 2 of 9 cores in use" },
    { label: "r2" },
    { label: "undefined" },
  ]);
  expect(targets(view, "r1", "drain")).toEqual(["n2"]);
  expect(targets(view, "r1", "cancelDrain")).toEqual(["n10"]);
  expect(targets(view, "r1", "reconfig")).toEqual(["startd/n2", "startd/n10"]);
});

test("text is looked for in what is loaded", async () => {
  const { labels, pool } = await arranged({ filter: "ALICE claimed" });
  expect(labels).toEqual(["test", "n2", "slot1_1"]);
  expect(pool.commands.join()).not.toContain("-constraint");
});

test("a constraint is HTCondor's to evaluate, and leaves the totals whole", async () => {
  const answer = (command) => (command.includes("-constraint (Disk > 5)") ? [{ Name: "slot1@n11" }] : SLOTS);
  const { labels, row, view } = await arranged({ filter: "Disk > 5" }, answer);
  expect(labels).toEqual(["test", "n11", "slot1"]);
  expect(row(view, "test").description).toBe("4 machines · 1 slot matching");
});

test("a constraint that could not be tried is a failure, not an empty list", async () => {
  const answer = (command) => (command.includes("-constraint") ? "communication error" : SLOTS);
  const { outline, view } = await arranged({ filter: "Disk > 5" }, answer);
  expect(outline(view)).toEqual(["pool failed test", expect.stringMatching(/^message failed Cannot reach/)]);
});

test("a broken slot says why", async () => {
  const { row } = await arranged({}, () => [slotAd("slot1@n1", { SlotBrokenReason: "Hung process" })]);
  expect(row("slots", "slot1")).toMatchObject({
    status: "warning",
    tooltip: expect.stringContaining("Broken: Hung process"),
  });
});

test("a broken slot's cores are not free", async () => {
  const { row } = await arranged({}, () => [slotAd("slot1@n1"), slotAd("slot1_1@n1", { SlotBrokenReason: "Hung" })]);
  expect(row("slots", "n1").description).toContain("free: 1 of 2 cores");
});
