import { expect, onTestFinished, test } from "vitest";
import { Plans } from "../../../../server/src/lsp/pools/plans";
import { rowsOf } from "../../../../server/src/lsp/pools/views";
import { Fleet } from "../../../../server/src/pools/monitor/fleet";
import { HANG, scriptedPool, slotAd } from "../../pools/scripted-pool";

async function watching(loadPools, ...topics) {
  const fleet = new Fleet(loadPools, () => {});
  onTestFinished(() => fleet.dispose());
  fleet.watch(new Set(topics));
  await fleet.invalidate();
  return fleet;
}

const page = (fleet, view, parent, offset = 0, limit = 100) => rowsOf(fleet, { view, parent, offset, limit });
const allRows = (fleet, view, parent) =>
  page(fleet, view, parent).rows.flatMap((row) => [row, ...allRows(fleet, view, row.id)]);
const outline = (fleet, view) => allRows(fleet, view).map(({ kind, status, label }) => `${kind} ${status} ${label}`);

test("only what a visible view shows is queried", async () => {
  const pool = scriptedPool(() => []);
  const fleet = await watching(() => [pool]);
  expect(outline(fleet, "slots")).toEqual(["pool loading test", "message loading Loading…"]);
  expect(pool.commands).toEqual([]);
  fleet.watch(new Set(["slots"]));
  await fleet.invalidate();
  expect(pool.commands).toEqual([expect.stringMatching(/^condor_status -long -attributes Name,/)]);
  expect(outline(fleet, "slots")).toEqual(["pool ok test", "message ok The collector lists no slot."]);
});

test("machines come in pages, in natural order, and offer what fits their state", async () => {
  const ads = [slotAd("slot1@n10", { Draining: true }), slotAd("slot1@n2"), slotAd("slot1@n1"), slotAd("slot1@n11")];
  const fleet = await watching(() => [scriptedPool(() => ads)], "slots");
  expect(page(fleet, "slots", page(fleet, "slots").rows[0].id, 1, 2)).toMatchObject({
    total: 4,
    rows: [
      { label: "n2", status: "idle", actions: ["drain"], target: { pool: "test", name: "n2" } },
      { label: "n10", status: "draining", actions: ["cancelDrain"] },
    ],
  });
});

test("a read-only pool offers no action", async () => {
  const fleet = await watching(() => [scriptedPool(() => [slotAd("slot1@a")], { readOnly: true })], "slots");
  expect(allRows(fleet, "slots").map(({ actions }) => actions)).toEqual([[], [], []]);
});

test("after a failure the rows stay, with their ids, marked stale, under the cause", async () => {
  let reply = [slotAd("slot1@a")];
  const fleet = await watching(() => [scriptedPool(() => reply)], "slots");
  const ids = allRows(fleet, "slots").map(({ id }) => id);
  reply = "Error: communication error";
  fleet.reload();
  await fleet.invalidate();
  expect(outline(fleet, "slots")).toEqual([
    "pool stale test",
    expect.stringMatching(/^message failed Cannot reach the collector/),
    "machine stale a",
    "slot stale slot1",
  ]);
  expect(allRows(fleet, "slots").map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
});

test("a schedd that hangs says so, beside one that answers", async () => {
  const pool = scriptedPool((command) => {
    if (command.includes("-schedd")) return [{ Name: "hung" }, { Name: "well" }];
    return command.includes("-name hung") ? HANG : [{ ClusterId: 3, ProcId: 0, Owner: "bob", JobStatus: 5 }];
  });
  expect(outline(await watching(() => [pool], "jobs"), "queues")).toEqual([
    "pool ok test",
    "schedd failed hung",
    expect.stringMatching(/^message failed No answer from the schedd hung/),
    "schedd ok well",
    "owner ok bob",
    "job held 3.0",
  ]);
});

test("broken settings are a row, and no pool at all is none", async () => {
  const broken = await watching(() => {
    throw new Error("Broken. (f:1:1)");
  });
  expect(outline(broken, "pools")).toEqual(["message failed Broken. (f:1:1)"]);
  expect(page(await watching(() => []), "pools")).toEqual({ rows: [], total: 0 });
});

test("a plan dies when its pool is made read-only while the dialog is open", async () => {
  const writable = scriptedPool(() => [slotAd("slot1@a")]);
  let pool = writable;
  const fleet = await watching(() => [pool]);
  const plans = new Plans(fleet, async () => {});
  const { id } = await plans.make({ action: "drain", pool: "test", targets: ["a"] });
  pool = scriptedPool(() => [], { readOnly: true });
  fleet.reload();
  await expect(plans.run(id)).rejects.toThrow(/settings of pool test have changed/);
  expect(writable.commands.join()).not.toContain("condor_drain");
});
