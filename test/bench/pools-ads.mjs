// A made-up busy pool. Each ad is a real one recorded from the lab, with what differs from one to the next redrawn.
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Dice } from "../support/dice.mjs";

const NOW = 1_760_000_000;
const SLOTS_A_MACHINE = 10;
const JOBS_A_BATCH = 500;
const OWNERS = 40;
const RACKS = 50;

/** Gives a function that prints the first recorded ad with that line, with some attributes changed or added. */
function template(file, line) {
  const ads = readFileSync(new URL(`../demo/snapshot/${file}`, import.meta.url), "utf8").split("\n\n");
  const lines = ads.find((ad) => ad.split("\n").includes(line)).split("\n");
  const recorded = new Map(lines.map((each) => [each.split(" ", 1)[0], `${each}\n`]));
  return (changes) => {
    const all = new Map(recorded);
    for (const [name, value] of Object.entries(changes)) all.set(name, `${name} = ${JSON.stringify(value)}\n`);
    return `${[...all.values()].join("")}\n`;
  };
}

const PARENT = template("slots.ads", 'SlotType = "Partitionable"');
const CHILD = template("slots.ads", 'SlotType = "Dynamic"');
const JOBS = [1, 2, 5].map((status) => [status, template("jobs.ads", `JobStatus = ${status}`)]);
const SCHEDD = template("daemons.ads", 'MyType = "Scheduler"');
const MASTER = template("daemons.ads", 'MyType = "DaemonMaster"');

const hostOf = (machine) => `node${machine}.example.org`;
const scheddName = (number) => `ap${number}.example.org`;

export function* slotAds(count) {
  const dice = new Dice(1);
  for (let number = 0; number < count; number++) {
    const [machine, slot] = [Math.floor(number / SLOTS_A_MACHINE), number % SLOTS_A_MACHINE];
    const host = hostOf(machine);
    // The discard port of loopback: nothing is ever sent to these machines.
    const address = `<127.0.0.1:9?alias=${host}>`;
    const common = {
      ...{ Machine: host, MyAddress: address, StartdIpAddr: address, Rack: `rack${machine % RACKS}` },
      ...{ TotalCpus: 16, TotalMemory: 65_536, Disk: dice.below(800_000_000), LoadAvg: dice.below(400) / 100 },
      ...{ MyCurrentTime: NOW - dice.below(300), EnteredCurrentActivity: NOW - dice.below(200_000) },
      ...{ EnteredCurrentState: NOW - dice.below(200_000), KeyboardIdle: dice.below(1_000_000) },
    };
    const [user, job] = [`user${dice.below(OWNERS)}@example.org`, `${dice.below(100_000)}.${dice.below(JOBS_A_BATCH)}`];
    yield slot === 0
      ? PARENT({ ...common, Name: `slot1@${host}`, Cpus: 7, TotalSlotCpus: 16, TotalSlotMemory: 65_536 })
      : CHILD({
          ...{ ...common, Name: `slot1_${slot}@${host}`, RemoteUser: user, RemoteOwner: user },
          ...{ JobId: job, GlobalJobId: `${scheddName(0)}#${job}#${NOW}`, JobStart: NOW - dice.below(200_000) },
        });
  }
}

function* jobAds(count, schedds) {
  const dice = new Dice(2);
  for (let number = 0; number < count; number++) {
    const [cluster, proc] = [Math.floor(number / JOBS_A_BATCH) + 1, number % JOBS_A_BATCH];
    const [owner, queued] = [`user${cluster % OWNERS}`, NOW - 100 * cluster];
    const [status, print] = dice.pick(JOBS);
    yield print({
      ...{ ClusterId: cluster, ProcId: proc, Owner: owner, User: `${owner}@example.org`, QDate: queued },
      GlobalJobId: `${scheddName(Math.floor((number * schedds) / count))}#${cluster}.${proc}#${queued}`,
      ...{ JobBatchName: `run-${cluster}`, Cmd: `/home/${owner}/run.sh`, Iwd: `/home/${owner}/run-${cluster}` },
      ...{ Out: `${cluster}.${proc}.out`, Err: `${cluster}.${proc}.err`, ImageSize: dice.below(4_000_000) },
      EnteredCurrentStatus: NOW - dice.below(200_000),
      ...(status === 2 && { RemoteHost: `slot1_${1 + dice.below(9)}@${hostOf(dice.below(10_000))}` }),
      ...(status === 5 && { HoldReason: `Cannot read /home/${owner}/in/${cluster}.${proc}.dat: No such file` }),
    });
  }
}

function* daemonAds(machines, schedds) {
  for (let n = 0; n < schedds; n++) yield SCHEDD({ Name: scheddName(n), Machine: scheddName(n) });
  for (let n = 0; n < machines; n++) yield MASTER({ Name: hostOf(n), Machine: hostOf(n) });
}

export function writeAds(path, ads) {
  const file = openSync(path, "w");
  for (const ad of ads) writeSync(file, ad);
  closeSync(file);
}

export function writeSnapshot(folder, { slots, jobs, schedds }) {
  mkdirSync(folder);
  writeAds(join(folder, "slots.ads"), slotAds(slots));
  writeAds(join(folder, "jobs.ads"), jobAds(jobs, schedds));
  writeAds(join(folder, "daemons.ads"), daemonAds(slots / SLOTS_A_MACHINE, schedds));
  writeFileSync(join(folder, "snapshot.json"), JSON.stringify({ version: 1, recordedAt: new Date(NOW * 1000) }));
}
