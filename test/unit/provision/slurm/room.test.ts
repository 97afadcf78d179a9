import { describe, expect, test } from "vitest";
import { capacityOf, probeFor } from "../../../../server/src/provision/slurm/capacity";
import { decideRoom } from "../../../../server/src/provision/slurm/room";
import { drainsIn } from "../../../../server/src/provision/slurm/room/drains";
import { adsOf, HOST, machine, NOW } from "../../pools/planner/pool";
import { LINUX, pilot, settingsWith } from "./guest";

const OURS = {
  Draining: true,
  DrainReason: "poolkeeper controller g: room for pilot 1.0",
  LastDrainStartTime: NOW - 60,
};
const GANG = { gang: { job: "7", size: 2 } };

/** Eight cores, all taken by one job that has run so long. */
const full = (name, ran = 100, more = {}, retirement = 0) =>
  machine(name, 8, [[8, ran, retirement]], { ...LINUX, PoolkeeperRoomSeconds: 300, ...more });

async function decide(machines, pilots, { marks = {}, withdrawn = [], ...makeRoom } = {}) {
  const settings = settingsWith({ makeRoom: { cap: "100%", ...makeRoom } });
  const ads = adsOf(machines.flat());
  const isDynamic = (ad) => ad.string("SlotType") === "Dynamic";
  const lasting = ads.filter((ad) => !isDynamic(ad));
  const queued = pilots.filter(({ state }) => state === "queued");
  const jobs = queued.map(({ id, cores }) => {
    const [ClusterId, ProcId] = id.split(".").map(Number);
    return { ClusterId, ProcId, Requirements: `=TARGET.Cpus >= ${cores}` };
  });
  const source = {
    slots: async ({ evaluated = false }) => ads.filter((ad) => isDynamic(ad) === evaluated),
    jobs: async (_schedd, { constraint }) =>
      adsOf(jobs.filter(({ ClusterId }) => new RegExp(`ClusterId [=><]= ${ClusterId}\\b`).test(constraint))),
  };
  const sight = {
    ...{ now: NOW, settings, pilots, capacity: capacityOf(lasting, probeFor(settings, HOST), settings, HOST) },
    drains: drainsIn(lasting, new Map(Object.entries(marks)), { settings, now: NOW }),
  };
  const plan = { needRoom: queued.map(({ id }) => id), withdrawals: withdrawn.map((id) => ({ id })) };
  const { moves, notes } = await decideRoom(
    { pool: { source }, tag: { kind: "slurm", name: "g", account: "pilot" } },
    sight,
    plan,
  );
  return {
    moves: moves.map(({ reason }) => reason.split(":")[0]),
    notes: notes.map(({ code, message }) => `${code}: ${message}`).join("\n"),
  };
}

describe("choosing", () => {
  test("the machine that loses least is drained", async () => {
    expect((await decide([full("a", 900), full("b", 10)], [pilot("1.0", 8)])).moves).toEqual(["Drain b"]);
  });

  test("pilots that fit on one machine share its drain", async () => {
    expect((await decide([full("a"), full("b")], [pilot("1.0", 4), pilot("2.0", 4)])).moves).toEqual(["Drain a"]);
  });

  test("a gang gets all its machines or none", async () => {
    const [machines, gang] = [
      [full("a"), full("b"), full("c")],
      [pilot("1.0", 8, GANG), pilot("1.1", 8, GANG)],
    ];
    expect((await decide(machines, gang)).moves).toEqual(["Drain a, b"]);
    expect(await decide(machines, gang, { cap: "15" })).toEqual({
      moves: [],
      notes: expect.stringMatching(/^drain-cap: .* of 16 would do/),
    });
  });

  test("the cap holds for all pilots together, and counts others' drains", async () => {
    const machines = [full("a"), full("b"), full("c", 100, { ...OURS, DrainReason: "defrag" })];
    expect((await decide(machines, [pilot("1.0", 8), pilot("2.0", 8)], { cap: "16" })).moves).toEqual(["Drain a"]);
  });

  test.each([
    ["runs a pilot", full("a"), [pilot("9.0", 1, { state: "running", machine: "a" })], /run pilots/],
    ["would not keep the room", full("a", 100, { PoolkeeperRoomSeconds: undefined }), [], /lack PoolkeeperRoomSeconds/],
    ["takes too long to empty", full("a", 100, {}, 13 * 3600), [], /withinHours/],
  ])("a machine that %s is not drained", async (_, only, others, why) => {
    expect(await decide([only], [pilot("1.0", 8), ...others])).toEqual({
      moves: [],
      notes: expect.stringMatching(why),
    });
  });
});

describe("afterwards", () => {
  const marks = { "1.0": "a 0" };
  const ended = (ago) => ({ LastDrainStartTime: NOW - 900, LastDrainStopTime: NOW - ago });

  test("a drain that is under way is enough", async () => {
    expect(await decide([full("a", 100, OURS), full("b")], [pilot("1.0", 8)], { marks })).toEqual({
      moves: [],
      notes: "making-room: a is draining for pilot 1.0.",
    });
  });

  test("so is a room that is being held", async () => {
    const empty = machine("a", 8, [], { ...LINUX, Memory: 8192, PoolkeeperRoomSeconds: 300, ...ended(10) });
    expect((await decide([empty, full("b")], [pilot("1.0", 8)], { marks })).notes).toMatch(/holds its room/);
  });

  test("nothing more is drained for a pilot that lost its room, or for its gang", async () => {
    const gang = [pilot("1.0", 8, GANG), pilot("1.1", 8, GANG)];
    expect(await decide([full("a", 1, ended(400)), full("b")], gang, { marks })).toEqual({
      moves: [],
      notes: expect.stringMatching(/^room-lost/),
    });
  });

  test("no second machine is drained while the collector does not list the first", async () => {
    expect((await decide([full("b")], [pilot("1.0", 8)], { marks })).moves).toEqual([]);
  });

  test("a mark whose drain never began does not count", async () => {
    expect((await decide([full("a")], [pilot("1.0", 8)], { marks })).moves).toEqual(["Drain a"]);
  });

  test("only this guest's own drain is cancelled with its pilot", async () => {
    const others = ["poolkeeper controller g2: room for pilot 1.0", "poolkeeper plan-drain: whole machines"];
    const machines = [
      full("a", 1, OURS),
      ...others.map((DrainReason, n) => full(`b${n}`, 1, { ...OURS, DrainReason })),
    ];
    expect((await decide(machines, [pilot("1.0", 8)], { marks, withdrawn: ["1.0"] })).moves).toEqual([
      "Cancel the drain of a",
    ]);
  });

  test("a drain that outlasts withinHours is cancelled, and not replaced", async () => {
    const machines = [full("a", 1, { ...OURS, LastDrainStartTime: NOW - 13 * 3600 }), full("b")];
    expect((await decide(machines, [pilot("1.0", 8)], { marks })).moves).toEqual(["Cancel the drain of a"]);
  });
});
