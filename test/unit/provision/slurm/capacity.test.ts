import { expect, test } from "vitest";
import { capacityOf, probeFor } from "../../../../server/src/provision/slurm/capacity";
import { readSlotsFor } from "../../../../server/src/provision/slurm/read-slots";
import { adsOf, HOST, machine, NOW } from "../../pools/planner/pool";
import { LINUX, settingsWith } from "./guest";

const slot = (name, more = {}) => machine(name, 8, [[6, 0]], { ...LINUX, Memory: 2048, ...more })[0];
function capacity(slots, more = {}) {
  const settings = settingsWith(more);
  return capacityOf(adsOf(slots), probeFor(settings, HOST), settings, HOST);
}
const accepting = (slots, more = {}) => capacity(slots, more).map(({ machine }) => machine);

test("a slot gives what it has free, its whole size, its features and its rack", () => {
  const settings = { features: { ib: "HasIb", fast: "TARGET.Mips > 5" }, rackAttribute: "Rack" };
  expect(capacity([slot("a", { HasIb: true, Mips: 1, Rack: 12 })], settings)).toEqual([
    {
      ...{ machine: "a", partitionable: true, features: ["ib"], rack: "12" },
      ...{ total: { cores: 8, memoryMiB: 8192, gpus: 0 }, free: { cores: 2, memoryMiB: 2048, gpus: 0 } },
    },
  ]);
});

test("both sides must accept", () => {
  const slots = [
    slot("open"),
    slot("ours", { START: '=TARGET.Owner == "pilot" && TARGET.PoolkeeperKind == "slurm"' }),
    slot("private", { START: '=TARGET.Owner == "alice"' }),
    slot("windows", { OpSys: "WINDOWS" }),
    slot("excluded", { Old: true }),
  ];
  expect(accepting(slots, { requirements: "Old =!= true" })).toEqual(["open", "ours"]);
});

test("a machine that is full, or that takes only jobs for its GPUs, still counts", () => {
  const gpus = { GPUs: 2, TotalSlotGPUs: 2, START: "=TARGET.RequestGpus > 0" };
  expect(accepting([slot("full", { Cpus: 0, Memory: 0 }), slot("gpus", gpus)])).toEqual(["full", "gpus"]);
});

test("a draining machine hides its START, and counts with nothing free", () => {
  const [only] = capacity([slot("a", { Draining: true, Requirements: false, START: undefined })]);
  expect(only).toMatchObject({ total: { cores: 8 }, free: { cores: 0 } });
});

test("machines that are off or silent, and backfill slots, do not count", () => {
  const slots = [
    slot("a", { Offline: true }),
    slot("b", { LastHeardFrom: NOW - 900 }),
    slot("c", { BackfillSlot: true }),
  ];
  expect(accepting(slots)).toEqual([]);
});

test("only what a match can reach is read, however deep, and later rounds take one query", async () => {
  const record = slot("a", { START: "=Policy", Policy: "=Inner", Inner: '=TARGET.Owner == "pilot"', Unused: 1 });
  let queries = 0;
  const slots = async ({ attributes }) => {
    queries++;
    return adsOf([
      Object.fromEntries(Object.entries(record).filter(([name]) => attributes.includes(name.toLowerCase()))),
    ]);
  };
  const guest = { settings: settingsWith(), pool: { source: { slots } } };
  const probe = probeFor(guest.settings, HOST);
  await readSlotsFor(guest, probe);
  queries = 0;
  const read = await readSlotsFor(guest, probe);
  expect(queries).toBe(1);
  expect(read[0].lookup("Unused")).toBeUndefined();
  expect(capacityOf(read, probe, guest.settings, HOST)).toHaveLength(1);
});
