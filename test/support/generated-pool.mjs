// A made-up pool of any size. Each ad is a real one recorded from the lab, with what differs between machines redrawn.
import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { Dice } from "./dice.mjs";

const RECORDED = readFileSync(new URL("../demo/snapshot/slots.ads", import.meta.url), "utf8");
const TEMPLATE = Object.fromEntries(
  RECORDED.split("\n\n")[0]
    .split("\n")
    .map((line) => line.split(/ = (.*)/, 2)),
);

const POLICIES = [
  "true",
  "true",
  "KeyboardIdle > 1200 && LoadAvg - CondorLoadAvg < 0.5",
  'stringListIMember(TARGET.ProjectName ?: "none", "optics, genomics")',
  "TARGET.Interactive =?= true || TARGET.RequestCpus <= 2",
];
const SYSTEMS = [
  ["LINUX", "Rocky9"],
  ["LINUX", "Rocky9"],
  ["LINUX", "Ubuntu24"],
  ["WINDOWS", "WINDOWS1000"],
];

/** As `-long` prints it. An attribute that is `undefined` is left out. */
function longForm(attributes) {
  const present = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `${present.map(([name, value]) => `${name} = ${value}\n`).join("")}\n`;
}

/** Partitionable slots, partly used. With `mixed`, there are also dynamic and static ones, claimed or not. */
export function* slotAds(count, { seed = 1, mixed = false } = {}) {
  const dice = new Dice(seed);
  for (let number = 0; number < count; number++) {
    yield longForm({ ...TEMPLATE, ...machine(number, dice), ...(mixed && dice.pick(OTHER_KINDS)) });
  }
}

const CLAIMED = { State: '"Claimed"', Activity: '"Busy"', RemoteUser: '"carol@example.org"' };
const OTHER_KINDS = [
  {},
  {},
  { PartitionableSlot: undefined },
  { PartitionableSlot: undefined, ...CLAIMED },
  { PartitionableSlot: undefined, DynamicSlot: true, DSlotId: 1, ...CLAIMED },
];

function machine(number, dice) {
  const host = `node${number}.example.org`;
  const [cpus, memory, disk, gpus] = [
    dice.pick([16, 64]),
    dice.pick([64_200, 257_000]),
    800_000_000,
    dice.pick([0, 0, 0, 2]),
  ];
  const [system, version] = dice.pick(SYSTEMS);
  const freeGpus = dice.below(gpus + 1);
  const ids = Array.from({ length: gpus }, (_, index) => `GPU-${number}a${index}`);
  const properties = ids.map((id) => `GPUs_${id.replace("-", "_")}`);
  return {
    ...{ Name: `"slot1@${host}"`, Machine: `"${host}"`, MyAddress: `"<127.0.0.1:9?alias=${host}>"` },
    ...{ OpSys: `"${system}"`, OpSysAndVer: `"${version}"`, Arch: dice.pick(['"X86_64"', '"X86_64"', '"aarch64"']) },
    ...{ TotalSlotCpus: cpus, TotalSlotMemory: memory, TotalSlotDisk: `${disk}.0`, TotalSlotGPUs: gpus },
    ...{ Cpus: dice.below(cpus + 1), Memory: dice.below(memory / 128) * 128, Disk: dice.below(disk), GPUs: freeGpus },
    ...{
      KeyboardIdle: dice.below(5000),
      LoadAvg: (dice.below(100) / 100).toFixed(2),
      MyCurrentTime: 1_700_000_000 + dice.below(300),
    },
    ...{ Start: dice.pick(POLICIES), HasFileTransfer: true, HasScratchSSD: dice.pick([true, undefined]) },
    ...(gpus > 0 && {
      AssignedGPUs: `"${ids.join(",")}"`,
      AvailableGPUs: `{ ${properties.slice(0, freeGpus).join(",")} }`,
      ...Object.fromEntries(properties.map((name) => [name, `[ Capability = ${dice.pick(["7.5", "8.6"])} ]`])),
    }),
  };
}

export function writeSlotAds(path, count, options) {
  const file = openSync(path, "w");
  for (const ad of slotAds(count, options)) writeSync(file, ad);
  closeSync(file);
}

/** What condor_submit adds to every job's own requirements. */
export const USUAL_CLAUSES =
  '(TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && ' +
  "(TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && (TARGET.HasFileTransfer)";

export function jobAd(changes) {
  return longForm({
    ...{ MyType: '"Job"', ClusterId: 1, ProcId: 0, JobStatus: 1, JobUniverse: 5 },
    ...{ Owner: '"alice"', User: '"alice@example.org"', ProjectName: '"optics"' },
    RequestCpus: 8,
    RequestMemory: "ifThenElse(MemoryUsage =!= undefined, MemoryUsage, 30000)",
    RequestDisk: 40_000_000,
    Requirements: `(TARGET.HasScratchSSD && regexp("^Rocky", TARGET.OpSysAndVer)) && ${USUAL_CLAUSES}`,
    ...changes,
  });
}
