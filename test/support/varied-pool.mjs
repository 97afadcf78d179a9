// A made-up pool with something of everything that the dashboard shows. Its ads have only what the dashboard reads.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Dice } from "./dice.mjs";

const NOW = 1_760_000_000;
const SCHEDD = "ap1.example.org";
const RACK = 40;

/** An attribute's value that is written as it is. */
export const expression = (text) => ({ text });

export function adsText(ads) {
  const line = ([name, value]) => (value === undefined ? "" : `${name} = ${value.text ?? JSON.stringify(value)}\n`);
  return ads.map((ad) => `${Object.entries(ad).map(line).join("")}\n`).join("");
}

/** As a startd of 23.9 has them. */
export const SLOT_POLICY = {
  Requirements: expression("START && (WithinResourceLimits)"),
  Start: true,
  WithinResourceLimits: expression(
    "(MY.Cpus > 0 && TARGET.RequestCpus <= MY.Cpus && MY.Memory > 0 && TARGET.RequestMemory <= MY.Memory && " +
      "(TARGET.RequestGPUs =?= undefined || MY.GPUs >= TARGET.RequestGPUs))",
  ),
};

const USERS = [
  ["cmsprod", "physics", 8, 16_384, 0.8],
  ["atlasprod", "physics", 8, 16_384, 0.7],
  ["genomes", "biology", 4, 32_768, 0.2],
  ["folding", "biology", 4, 4096, 0.6],
  ["climate", "earth", 16, 32_768, 0.5],
  ["dft", "chemistry", 8, 24_576, 0.35],
  ["coursework", undefined, 2, 2048, 0.1],
].map(([name, group, cpus, memory, used]) => ({ name, group, cpus, memory, used }));

const HOLDS = [
  [34, 6, (n) => `Job has gone over cgroup memory limit of ${2048 * (1 + (n % 4))} megabytes.`],
  [13, 3, (n) => `Transfer input files failure: reading from file /data/in/${n}.dat: (errno 2) No such file`],
  [1, 1, () => "via condor_hold (by user coursework)"],
];

const version = (number) => `$CondorVersion: ${number} 2025-01-01 $`;
const hostOf = (number) => `node${number}.example.org`;

export function writeVariedPool(folder, machines) {
  const dice = new Dice(7);
  const pool = { slots: [], jobs: [], history: [], daemons: [] };
  let clusters = 0;
  function job(user, JobStatus, more) {
    const identity = { ClusterId: ++clusters, ProcId: 0, GlobalJobId: `${SCHEDD}#${clusters}.0#${NOW}` };
    const requests = { RequestCpus: user.cpus, RequestMemory: user.memory, Requirements: true };
    return { ...identity, Owner: user.name, Cmd: `/home/${user.name}/run`, JobStatus, ...requests, ...more };
  }

  for (let number = 0; number < machines; number++) addMachine(pool, number, dice, job);
  for (let n = 0; n < machines; n++) {
    const wanted = { Requirements: expression(`TARGET.OpSysMajorVer == 9 && TARGET.Rack != ${n % 30}`) };
    pool.jobs.push(job(USERS[n % 3 === 0 ? 0 : 2], 1, wanted));
  }
  for (const [code, weight, reason] of HOLDS) {
    for (let n = 0; n < (weight * machines) / 50; n++) {
      pool.jobs.push(job(USERS[code === 1 ? 6 : 2 + (n % 2)], 5, { HoldReasonCode: code, HoldReason: reason(n) }));
    }
  }
  const broken = [0.23, 0.71].map((place) => Math.floor(place * machines));
  for (let n = 0; n < 1000; n++) {
    const eaten = n % 12 === 0;
    const host = hostOf(eaten ? broken[dice.oneIn(3) ? 0 : 1] : dice.below(machines));
    const ExitCode = eaten ? 127 : Number(dice.oneIn(30));
    pool.history.push(job(dice.pick(USERS), 4, { LastRemoteHost: `slot1_1@${host}`, ExitCode }));
  }
  for (const MyType of ["Collector", "Negotiator", "Scheduler"]) {
    pool.daemons.push({ MyType, Name: SCHEDD, LastHeardFrom: NOW, CondorVersion: version("24.0.7") });
  }

  mkdirSync(folder, { recursive: true });
  for (const [part, ads] of Object.entries(pool)) writeFileSync(join(folder, `${part}.ads`), adsText(ads));
  writeFileSync(join(folder, "snapshot.json"), JSON.stringify({ version: 1, recordedAt: new Date(NOW * 1000) }));
}

function addMachine({ slots, jobs }, number, dice, job) {
  const [Machine, Rack] = [hostOf(number), Math.floor(number / RACK)];
  const [old, Draining] = [Rack % 9 === 4, Rack % 40 === 17 && number % RACK < 24];
  const common = {
    ...{ Machine, Rack, Draining, OpSysMajorVer: old ? 8 : 9, CondorVersion: version(old ? "23.0.22" : "24.0.7") },
    LastHeardFrom: NOW - (dice.oneIn(500) ? 700 + dice.below(180) : dice.below(300)),
  };
  const left = { Cpus: 32, Memory: 131_072 };
  const tries = old ? dice.below(3) : dice.oneIn(4) ? 5 : 30;
  for (let n = 1; n <= tries; n++) {
    const user = USERS[Math.min(dice.below(USERS.length), dice.below(USERS.length + 3))];
    if (user.cpus > left.Cpus || user.memory > left.Memory) continue;
    [left.Cpus, left.Memory] = [left.Cpus - user.cpus, left.Memory - user.memory];
    const Name = `slot1_${n}@${Machine}`;
    slots.push({
      ...{ ...common, Name, SlotType: "Dynamic", State: "Claimed", Activity: "Busy" },
      ...{ Cpus: user.cpus, Memory: user.memory, RemoteUser: `${user.name}@example.org` },
      AccountingGroup: user.group && `${user.group}.${user.name}@example.org`,
    });
    const MemoryUsage = Math.round((user.memory * user.used * (80 + dice.below(40))) / 100);
    jobs.push(job(user, 2, { RemoteHost: Name, MemoryUsage }));
  }
  slots.push({
    ...{ ...common, ...SLOT_POLICY, ...left, Name: `slot1@${Machine}`, SlotType: "Partitionable" },
    ...{ State: Draining ? "Drained" : "Unclaimed", Activity: "Idle", TotalSlotMemory: 131_072 },
  });
}
