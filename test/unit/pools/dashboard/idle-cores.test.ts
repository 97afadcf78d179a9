import { expect, test, vi } from "vitest";
import { idleCoresOf } from "../../../../server/src/pools/dashboard/idle-cores";
import { marketReader } from "../../../../server/src/pools/dashboard/market";
import { idleContent } from "../../../../server/src/pools/dashboard/panels/use-panels";
import { expression } from "../../../support/varied-pool.mjs";
import { figuresFor, free, job, sourceOf, times } from "./support";

const NONE = { usable: 0, stranded: 0, unmatched: 0, spare: 0, untried: 0 };
const { signal } = new AbortController();
const waiting = (count, more) => times(count, () => job(1, more));
const wanting = (text) => ({ Requirements: expression(text) });
const marketOf = async (parts) => (await marketReader(sourceOf(parts))(signal)).found;

const GPU = {
  GPUs: 1,
  AvailableGPUs: expression("{ GPUs_GPU_ab12 }"),
  GPUs_GPU_ab12: expression("[ Capability = 8.0 ]"),
};
const needsGpu = (least) => ({
  ...wanting("countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs"),
  ...{ RequestGPUs: 1, RequireGPUs: expression(`Capability >= ${least}`) },
});

test.for([
  ["no job waits", [free("a", 4)], [], { spare: 4 }],
  ["one job takes one core, not the machine", [free("a", 4)], waiting(1), { usable: 1, spare: 3 }],
  ["a job is placed only once", [free("a", 1), free("b", 1)], waiting(1), { usable: 1, spare: 1 }],
  ["memory runs out before the cores", [free("a", 8, 2560)], waiting(9), { usable: 2, stranded: 6 }],
  ["requests are rounded up", [free("a", 8, 512)], waiting(9, { RequestMemory: 129 }), { usable: 2, stranded: 6 }],
  [
    "disk is rounded up to the slot's quantum",
    [free("a", 4, 8192, { Disk: 8192, DiskQuantum: 4096, Start: expression("MY.Disk >= TARGET.RequestDisk") })],
    waiting(4, { RequestDisk: 1 }),
    { usable: 2, unmatched: 2 },
  ],
  ["no memory is left, whether jobs wait or not", [free("a", 3, 0)], [], { stranded: 3 }],
  ["a job would not fit the empty machine", [free("a", 4, 512)], waiting(1, { RequestMemory: 9000 }), { unmatched: 4 }],
  ["the cores are too few for the job", [free("a", 3), free("b", 3)], waiting(1, { RequestCpus: 4 }), { unmatched: 6 }],
  ["small jobs fill what large ones leave", [free("a", 5)], [...waiting(3, { RequestCpus: 2 }), job(1)], { usable: 5 }],
  ["a static slot takes one job whole", [free("a", 4, 8192, { SlotType: "Static" })], waiting(3), { usable: 4 }],
  [
    "the job refuses a slot, by an attribute of the site's",
    [free("a", 1, 8192, { Rack: 1 }), free("b", 2, 8192, { Rack: 2 })],
    waiting(5, { ...wanting("InRack"), InRack: expression("TARGET.Rack == 2") }),
    { usable: 2, unmatched: 1 },
  ],
  [
    "the slot refuses some of the jobs, which are otherwise alike",
    [free("a", 4, 8192, { Start: expression("Welcome"), Welcome: expression('TARGET.Project == "x"') })],
    [...waiting(3, { Project: "y" }), job(1, { Project: "x" })],
    { usable: 1, spare: 3 },
  ],
  ["a GPU is good enough", [free("a", 2, 8192, GPU)], waiting(2, needsGpu(7)), { usable: 1, unmatched: 1 }],
  ["a GPU is not", [free("a", 2, 8192, GPU)], waiting(2, needsGpu(9)), { unmatched: 2 }],
  ["jobs that need no slot do not wait for one", [free("a", 1)], [job(1, { JobUniverse: 7 }), job(5)], { spare: 1 }],
  [
    "draining and sleeping machines offer nothing",
    [free("a", 1, 1, { Draining: true }), free("b", 1, 1, { Offline: true })],
    [job(1)],
    {},
  ],
])("%s", async ([, slots, jobs, cores]) => {
  const { idleCores, use } = await figuresFor({ slots, jobs });
  expect(idleCores).toMatchObject({ cores: { ...NONE, ...cores }, approximate: false });
  expect(Object.values(cores).reduce((a, b) => a + b, 0)).toBe(use.freeCpus);
});

test("a job is offered only the pools that list its schedd, and takes a slot in one", async () => {
  const flocking = waiting(3);
  const { idleCores } = await figuresFor(
    { slots: [free("a", 2)], jobs: flocking },
    { slots: [free("b", 2)], jobs: flocking },
    { slots: [free("c", 8)], jobs: waiting(1, wanting("false")) },
  );
  expect(idleCores).toMatchObject({ cores: { usable: 3, spare: 1, unmatched: 8 }, waitingJobs: 4, placedJobs: 3 });
});

test("alike jobs cost one trial a slot, however many they are", async () => {
  const jobs = times(300, (index) => job(1, { ImageSize: index, ...wanting("false") }));
  const market = await marketOf({ slots: times(10, (n) => free(`n${n}`, 1)), jobs });
  expect(idleCoresOf([market], { kinds: 1, trials: 10 })).toMatchObject({ cores: { unmatched: 10 }, untriedJobs: 0 });
});

test("what there was no time for is called untried, and the rest a lower bound", async () => {
  const jobs = [...waiting(20), job(1, { RequestMemory: 1 })];
  const market = await marketOf({ slots: times(10, (n) => free(`n${n}`, 1)), jobs });
  const idle = idleCoresOf([market], { kinds: 1, trials: 4 });
  expect(idle).toMatchObject({ cores: { usable: 4, untried: 6 }, untriedJobs: 1 });
  const { summary, notes } = idleContent(idle);
  expect(summary).toMatch(/^At least 4 of 21/);
  expect(notes.join()).toMatch(/only a sample.*1 job of the rarest/);
});

test("an attribute that is chosen as the expression runs makes the figures approximate", async () => {
  const { idleCores } = await figuresFor({ slots: [free("a", 1)], jobs: waiting(1, wanting('eval("Rack") == 1')) });
  expect(idleCores.approximate).toBe(true);
});

test("only the attributes that matter are asked for, and are found out only once", async () => {
  const source = sourceOf({
    slots: [free("a", 1, 8192, { Rack: 1, Mips: 9 })],
    jobs: waiting(1, wanting("TARGET.Rack == 1")),
  });
  const [slots, jobs] = [vi.spyOn(source, "slots"), vi.spyOn(source, "jobs")];
  const read = marketReader(source);
  await read(signal);
  expect([slots.mock.calls.length, jobs.mock.calls.length]).toEqual([2, 1]);
  const [slot] = (await read(signal)).found.slots;
  expect([slots.mock.calls.length, jobs.mock.calls.length]).toEqual([3, 2]);
  expect([slot.number("Rack"), slot.number("Mips")]).toEqual([1, undefined]);
});
