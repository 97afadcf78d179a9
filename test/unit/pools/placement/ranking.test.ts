import { expect, onTestFinished, test, vi } from "vitest";
import { describeRanking, place } from "../../../../server/src/pools/placement/ranking";
import { workOfJob } from "../../../../server/src/pools/placement/work";
import { UserError } from "../../../../server/src/text/errors";
import { expression } from "../../../support/varied-pool.mjs";
import { claimed, job, times } from "../dashboard/support";
import { machine, rankingOf, signal, snapshot, workOf } from "./support";

const ONE = "request_memory = 1024\nqueue";
const waiting = (count, more) => times(count, () => job(1, more));
const order = ({ pools }) => pools.map(({ pool, outlook }) => `${pool} ${outlook}`);
const only = async (text, parts) => (await rankingOf(text, snapshot("a", parts))).pools[0];
const onRack = (rack) => ({ Requirements: expression(`TARGET.Rack == ${rack}`) });

test.for([
  ["a partitionable slot has room for many", [machine("a", 3)], [], { fitsNow: 1, roomNow: 3, roomEmpty: 8 }],
  ["memory can run out first", [machine("a", 8, 2048)], [], { roomNow: 2, startsNow: 1 }],
  [
    "a full one could fit, and its dynamic slots are not counted again",
    [machine("a", 0, 0), claimed("a", "bob", 8, { DynamicSlot: true })],
    [],
    { slots: 1, fitsNow: 0, couldFit: 1, roomNow: 0, roomEmpty: 8, startsNow: 0 },
  ],
  [
    "a static slot takes one",
    [machine("a", 8, 8192, { SlotType: "Static", PartitionableSlot: false })],
    [],
    { roomNow: 1 },
  ],
  ["those that wait go first", [machine("a", 2)], waiting(2), { roomNow: 2, waiting: 2, startsNow: 0 }],
  [
    "a job that fits no such slot is no rival",
    [machine("a", 1)],
    waiting(5, { RequestCpus: 9 }),
    { waiting: 0, startsNow: 1 },
  ],
  [
    "nor is one that is routed, held or of the grid",
    [machine("a", 1)],
    [job(1, { Managed: "External" }), job(5), job(1, { JobUniverse: 9 })],
    { waiting: 0 },
  ],
  [
    "rivals are judged by the site's attributes",
    [machine("a", 8, 8192, { Rack: 1 })],
    [job(1, onRack(1)), job(1, onRack(2))],
    { waiting: 1 },
  ],
  [
    "a rival with room elsewhere is not in the way",
    [machine("a", 1), machine("b", 1, 8192, { OpSys: "WINDOWS" }), machine("c", 0)],
    waiting(1),
    { waiting: 1, startsNow: 1 },
  ],
])("%s", async ([, slots, jobs, room]) => {
  expect((await only(ONE, { slots, jobs })).room).toMatchObject(room);
});

test("the pools are ordered by what starts now, then by the backlog", async () => {
  const ranking = await rankingOf(
    `${ONE} 4`,
    snapshot("crowded", { slots: [machine("a", 0)], jobs: waiting(20) }),
    snapshot("empty", {}),
    snapshot("busy", { slots: [machine("a", 0)], jobs: waiting(2) }),
    snapshot("tight", { slots: [machine("a", 2)] }),
    snapshot("roomy", { slots: [machine("a")] }),
  );
  expect(order(ranking)).toEqual(["roomy now", "tight partly", "busy later", "crowded later", "empty never"]);
});

test("a snapshot is ranked but cannot be chosen, and says why", async () => {
  const ranking = await rankingOf(ONE, snapshot("friday", { slots: [machine("a", 3)], jobs: waiting(1) }));
  expect(describeRanking(ranking)).toBe(`No pool can take job.sub.

1. friday: can start now, but cannot be chosen
   The job could start now.
   Its one slot could fit, with room for 8 such jobs when empty.
   There is room for 3 now, on 1 slot.
   1 job already waits for those slots.
   It is a snapshot, which takes no jobs.`);
});

test.for([
  ["request_cpus = 9\nqueue", "It asks for 9 cores, and the largest slot has 8 cores."],
  ["queue\nrequest_cpus = 9\nqueue", "One kind of job in the file fits nowhere in it."],
  ["request_cpus = $(n)\nqueue n in 1, 9", "One kind of job in the file fits nowhere in it."],
  [
    "+Least = $(n)\nrequirements = TARGET.Cpus >= MY.Least\nqueue n in 1, 9",
    "One kind of job in the file fits nowhere",
  ],
  ["should_transfer_files = NO\nqueue", "none meets TARGET.FileSystemDomain == MY.FileSystemDomain"],
])("does not fit: %j", async ([text, reason]) => {
  const { outlook, reasons } = await only(text, { slots: [machine("a")] });
  expect([outlook, reasons[0]]).toEqual(["never", expect.stringContaining(reason)]);
});

test("jobs of more kinds than are judged are all counted", async () => {
  const slots = times(3, (index) => machine(`m${index}`));
  const { outlook, reasons } = await only("request_memory = 100 + $(Process)\nqueue 100", { slots });
  expect([outlook, reasons[0]]).toEqual(["partly", "24 of the 100 jobs could start now."]);
});

test("a queue that was not read is not taken for empty", async () => {
  const blind = snapshot("blind", { slots: [machine("a")], jobs: undefined });
  const { pools } = await rankingOf(ONE, blind, snapshot("seen", { slots: [machine("a", 1)] }));
  expect(pools.map(({ pool, room }) => [pool, room.waiting])).toEqual([
    ["seen", 0],
    ["blind", undefined],
  ]);
  expect(pools[1].reasons.join()).toContain("How many jobs wait is not known.");
});

test("a pool that fails, or stays silent, is unknown, and a meta collector is left out", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const live = (name, scheddNames, settings = {}) => {
    const source = { scheddNames, slots: async () => [] };
    return { name, settings: { name, readOnly: true, ...settings }, source, access: {} };
  };
  const silent = (signal) => new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const ranking = rankingOf(
    ONE,
    live("empty", async () => []),
    live("silent", silent),
    live("refusing", () => Promise.reject(new UserError("No token."))),
    live("all", silent, { meta: true }),
  );
  await vi.waitUntil(() => vi.getTimerCount() > 0, { timeout: 30_000, interval: 10 });
  vi.runAllTimers();
  const { pools, notes } = await ranking;
  expect(order({ pools })).toEqual(["refusing unknown", "silent unknown", "empty never"]);
  expect(pools[0].reasons).toEqual(["It could not be read. No token."]);
  expect(pools[1].reasons[0]).toContain("still silent");
  expect(notes).toEqual(["all is a meta collector, and no place to run."]);
});

test("an idle job keeps its file system at home, and is not its own rival", async () => {
  const shared = {
    FileSystemDomain: "site",
    Requirements: expression("TARGET.FileSystemDomain == MY.FileSystemDomain"),
  };
  const [idle, running] = [job(1, shared), job(2)];
  const home = snapshot("home", { slots: [machine("a", 1)], jobs: [idle, running] });
  const pools = [snapshot("away", { slots: [machine("b")] }), home];
  const workOfOne = ({ ClusterId }) => workOfJob(home, { cluster: ClusterId, proc: 0 }, signal);
  const { ranking } = await place(await workOfOne(idle), { pools, links: [], env: {} }, signal);
  expect(order(ranking)).toEqual(["home now", "away never"]);
  expect(ranking.pools[0].room.waiting).toBe(0);
  await expect(workOfOne(running)).rejects.toThrow("is running. Only an idle job waits for a slot.");
});

test.for(["local", "scheduler"])("a job of the %s universe has no pool to choose", async (universe) => {
  await expect(workOf(`universe = ${universe}\nqueue`)).rejects.toThrow("runs on its access point");
});
