import { describe, expect, test } from "vitest";
import { confirmAfar } from "../../../server/src/pools/actions/jobs/far-copies";
import { refuseGuardedMembers } from "../../../server/src/pools/federation/acting";
import { groupByHome, sameCollector } from "../../../server/src/pools/federation/addresses";
import { OwnSource } from "../../../server/src/pools/federation/own-source";
import { trailsOf } from "../../../server/src/pools/federation/trail";
import { chooseSchedd } from "../../../server/src/pools/jobs/schedds";
import { DAEMON_ATTRIBUTES, toDaemons } from "../../../server/src/pools/model/daemon";
import { concernsOf } from "../../../server/src/pools/model/health";
import { JOB_ATTRIBUTES, toJob } from "../../../server/src/pools/model/job";
import { totalsOf } from "../../../server/src/pools/model/totals";
import { describeTravel } from "../../../server/src/pools/model/wording";
import { Fleet } from "../../../server/src/pools/monitor/fleet";
import { parseSettings } from "../../../server/src/pools/settings/parse";
import { Picker } from "../../../server/src/pools/snapshot/picker";
import { UserError } from "../../../server/src/text/errors";
import { adsParser } from "../../../server/src/tools/ads-parser";
import { toLong } from "./scripted-pool";

function pick(ads = [], selection) {
  const picker = new Picker(selection, new Date());
  for (const ad of adsParser("test")(Buffer.from(toLong(ads)))) picker.offer(ad);
  return picker.picked;
}

/** Pools that know of each other. Each is its settings and what its collector lists, or is `down`. */
function federation(described, queues = {}, links = []) {
  const neighbourhood = { links };
  neighbourhood.pools = Object.entries(described).map(([name, { slots, daemons = [], users, down, ...settings }]) => {
    const ask = async (ads, selection) => (down ? Promise.reject(new UserError("No answer.")) : pick(ads, selection));
    const source = {
      slots: (selection) => ask(slots, selection),
      daemons: (selection) => ask(daemons, selection),
      users: (selection) => ask(users, selection),
      scheddNames: async () =>
        (await ask(daemons, { constraint: 'MyType == "Scheduler"' })).map((ad) => ad.string("Name")),
      jobs: (schedd, selection) => ask(queues[schedd], selection),
    };
    return { name, settings: { name, ...settings }, source, access: {}, neighbourhood };
  });
  return Object.fromEntries(neighbourhood.pools.map((pool) => [pool.name, pool]));
}

const schedd = (Name, CollectorHost, TotalRunningJobs = 0) => ({
  MyType: "Scheduler",
  Name,
  Machine: Name,
  CollectorHost,
  TotalRunningJobs,
});
const master = (Machine) => ({ MyType: "DaemonMaster", Name: Machine, Machine });
const slot = (Machine, COLLECTOR_HOST_STRING) => ({ Name: `slot1@${Machine}`, Machine, COLLECTOR_HOST_STRING });
const job = (ClusterId, more) => ({ ClusterId, ProcId: 0, JobStatus: 2, ...more });

async function jobsOf(pool, alone) {
  const own = new OwnSource(pool, alone);
  const lines = [];
  for (const name of await own.scheddNames()) {
    const jobs = (await own.jobs(name, { attributes: JOB_ATTRIBUTES })).map(toJob);
    lines.push(
      ...jobs.map((each) => [`${name}#${each.id}`, describeTravel(each), each.slot].filter(Boolean).join(" | ")),
    );
  }
  return lines;
}

async function running(...pools) {
  const ads = await Promise.all(pools.map((pool) => new OwnSource(pool).daemons({ attributes: DAEMON_ATTRIBUTES })));
  return totalsOf(ads.map((some) => ({ daemons: toDaemons(some), machines: new Map() }))).jobs.get("running") ?? 0;
}

async function concerns(pool) {
  return concernsOf(toDaemons(await new OwnSource(pool).daemons({ attributes: DAEMON_ATTRIBUTES })), pool.settings);
}

test.for([
  ["CM.example.org:9618?sock=collector", "cm.example.org.", true],
  ["cm", "cm.example.org", true],
  ["cm1.example.org, cm2.example.org", "cm2.example.org", true],
  ["<10.0.0.1:9618?alias=cm>", "10.0.0.1", true],
  ["[::1]:9618", "[::1]", true],
  ["cm.example.org:9619", "cm.example.org", false],
  ["cm.a.org", "cm.b.org", false],
  ["10", "10.0.0.1", false],
  [undefined, undefined, false],
])("%s and %s are the same collector: %s", ([a, b, same]) => {
  expect([sameCollector(a, b), sameCollector(b, a)]).toEqual([same, same]);
});

test("spellings of one pool make one group", () => {
  const groups = groupByHome(["cm2.a.org", "cm1.a.org,cm2.a.org", "cm1", "b.org:9700", undefined], (home) => home);
  expect([...groups].map(([name, { length }]) => `${name} ${length}`)).toEqual([
    "(unknown pool) 1",
    "b.org:9700 1",
    "cm1.a.org 3",
  ]);
});

describe("a schedd that flocks", () => {
  const queues = {
    "ap.a": [job(1), job(2, { RemotePool: "alias.b", RemoteHost: "slot1@n" }), job(3, { RemotePool: "cm.c" })],
  };
  const a = { collector: "cm.a", daemons: [schedd("ap.a", "cm.a", 3)] };
  const b = {
    collector: "cm.b",
    daemons: [schedd("ap.a", "cm.a", 3)],
    users: [{ ScheddName: "ap.a", SubmitterTag: "alias.b", RunningJobs: 1 }],
  };

  test.for([
    ["names its collector", a],
    ["is the machine's own", { daemons: [...a.daemons, master("ap.a")] }],
  ])("is under its own pool, which %s", async ([, home]) => {
    const pools = federation({ a: home, b }, queues);
    expect(await jobsOf(pools.a)).toEqual([
      "ap.a#1.0",
      "ap.a#2.0 | flocked to b | slot1@n",
      "ap.a#3.0 | flocked to cm.c",
    ]);
    expect(await jobsOf(pools.b)).toEqual([]);
    expect([await running(pools.b), await running(pools.a, pools.b)]).toEqual([0, 3]);
  });

  test("is acted on only by name", () => {
    const visitor = { name: "ap.a", isVisitor: true };
    expect(() => chooseSchedd([visitor], undefined)).toThrow("Give --schedd one of: ap.a");
    expect(chooseSchedd([visitor], "ap.a")).toBe(visitor);
    expect(chooseSchedd([visitor, { name: "ap.b" }], undefined).name).toBe("ap.b");
  });

  test("shows just what runs here, if no other pool shows it", async () => {
    const here = ["ap.a#2.0 | flocked to b | slot1@n"];
    expect(await jobsOf(federation({ b }, queues).b)).toEqual(here);
    expect(await running(federation({ b }, queues).b)).toBe(1);
    expect(await jobsOf(federation({ a, b }, queues).b, true)).toEqual(here);
  });
});

test.for([
  ["a standby collector", { daemons: [schedd("ap", "cm2.a, cm.a")] }],
  [
    "the collector's address",
    { daemons: [schedd("ap", "10.0.0.1"), { MyType: "Collector", MyAddress: "<10.0.0.1:9618>" }] },
  ],
  ["an alias, beside its master", { daemons: [schedd("ap", "alias"), master("ap")] }],
  [
    "an alias, with a user at home",
    { daemons: [schedd("ap", "alias")], users: [{ ScheddName: "ap", SubmitterTag: "" }] },
  ],
  ["no collector", { daemons: [schedd("ap", undefined)] }],
])("a schedd that names %s is at home", async ([, listed]) => {
  expect(await jobsOf(federation({ a: { collector: "cm.a", ...listed } }, { ap: [job(1)] }).a)).toEqual(["ap#1.0"]);
});

describe("copies", () => {
  const queues = {
    "ap.a": [job(1, { RoutedToJobId: "2.0" }), job(2, { RoutedFromJobId: "1.0", GridJobId: "condor ap.c cm.c 7.0" })],
    "ap.c": [job(7, { RoutedFromJobId: "1.0", SubmitterGlobalJobId: "ap.a#2.0#1", RemoteHost: "slot1@far" }), job(1)],
  };
  const a = { collector: "cm.a", daemons: [schedd("ap.a", "cm.a", 2)] };
  const c = { collector: "cm.c", daemons: [schedd("ap.c", "cm.c", 2)] };

  test("are one job, which is shown with its far slot", async () => {
    const pools = federation({ a, c }, queues, [{ kind: "route", from: "a", to: "c" }]);
    expect(await jobsOf(pools.a)).toEqual(["ap.a#1.0 | routed to c | slot1@far"]);
    expect(await jobsOf(pools.c)).toEqual(["ap.c#1.0"]);
    expect(await running(pools.a, pools.c)).toBe(2);
  });

  test("that could not be taken out of a schedd's totals are warned of", async () => {
    const pools = federation({ a, c }, queues, [{ kind: "route", from: "a", to: "c" }]);
    const warning = expect.stringMatching(/totals of ap.a may count .* twice/);
    expect(await concerns(pools.a)).not.toContainEqual(warning);
    pools.a.source.jobs = () => Promise.reject(new UserError("No answer."));
    expect(await concerns(pools.a)).toContainEqual(warning);
  });

  test("are shown where they run if the original is cut off, or gone", async () => {
    const shown = ["ap.c#7.0 | copy of ap.a#2.0 | slot1@far", "ap.c#1.0"];
    expect(await jobsOf(federation({ a: { ...a, down: true }, c }, queues).c)).toEqual(shown);
    expect(await jobsOf(federation({ a, c }, { ...queues, "ap.a": [] }).c)).toEqual(shown);
  });

  test("that cannot be read leave the job with its pool", async () => {
    expect(await jobsOf(federation({ a, c: { ...c, down: true } }, queues).a)).toEqual(["ap.a#1.0 | routed to c"]);
    expect(await jobsOf(federation({ a }, queues).a)).toEqual(["ap.a#1.0 | routed to cm.c"]);
  });

  test.for([
    ["has gone", c, "9.0", "changed", "has left its queue"],
    ["is cut off", { ...c, down: true }, "7.0", "unsure", "could not be read"],
    ["is in no listed pool", undefined, "7.0", "changed", "was not looked at"],
  ])("the read-back tells of one that %s", async ([, far, id, verdict, words]) => {
    const copy = { pool: far && federation({ c: far }, queues).c, schedd: "ap.c", id };
    const seen = new Map([["1.0", { verdict: "changed", observation: "1.0 is held." }]]);
    const all = await confirmAfar(seen, new Map([["1.0", copy]]), (state) => state === "held");
    expect(all.get("1.0")).toEqual({ verdict, observation: expect.stringContaining(words) });
  });
});

describe("a job that forges its attributes", () => {
  const a = { collector: "cm.a", daemons: [schedd("ap.a", "cm.a")] };
  const c = { collector: "cm.c", daemons: [schedd("ap.c", "cm.c")] };
  const routed = (id) => ({ RoutedFromJobId: id, RoutedToJobId: id });
  const sent = (to) => ({ SubmitterGlobalJobId: `ap.${to}#1.0#1`, GridJobId: `condor ap.${to} cm.${to} 1.0` });

  test.for([
    ["itself", { "ap.a": [job(1, routed("1.0"))] }],
    ["a job that names it back", { "ap.a": [job(1, routed("2.0")), job(2, routed("1.0"))] }],
    ["one in another pool", { "ap.a": [job(1, sent("c"))], "ap.c": [job(1, sent("a"))] }],
  ])("cannot hide in a circle with %s", async ([, queues]) => {
    expect(await jobsOf(federation({ a, c }, queues).a)).toHaveLength(queues["ap.a"].length);
  });

  test("cannot pass another's job off as its copy", async () => {
    const ads = [job(1, { RoutedToJobId: "2.0" }), job(2)];
    const trails = await trailsOf({ pool: federation({ a }, { "ap.a": ads }).a, schedd: "ap.a" }, pick(ads, {}));
    expect([...trails.values()]).toEqual([{ kind: "route" }]);
  });

  test("cannot say where it runs", async () => {
    const forged = job(1, { PoolkeeperSentBy: "flock", PoolkeeperRunsIn: "c" });
    const ads = await new OwnSource(federation({ a }, { "ap.a": [forged] }).a).jobs("ap.a", {});
    expect(ads.map((ad) => toJob(ad).travel)).toEqual([undefined]);
  });
});

describe("a meta collector", () => {
  const meta = {
    ...{ collector: "meta", meta: true },
    slots: [slot("n1", "cm.a"), slot("n2", "CM.a:9618"), slot("n3", "cm.b")],
    daemons: [schedd("ap.a", "cm.a"), schedd("ap.b", "cm.b"), master("n1"), master("n3"), master("cm.a")],
  };
  const names = async (pool, kind) =>
    (await new OwnSource(pool)[kind]({ attributes: ["Name"] })).map((ad) => ad.string("Name"));

  test("gives a pool its share without asking it, and keeps the rest", async () => {
    const pools = federation({ a: { collector: "cm.a", via: "meta", down: true }, meta });
    expect(await names(pools.a, "slots")).toEqual(["slot1@n1", "slot1@n2"]);
    expect(await names(pools.a, "daemons")).toEqual(["ap.a", "n1", "cm.a"]);
    expect(await names(pools.meta, "slots")).toEqual(["slot1@n3"]);
    expect(await names(pools.meta, "daemons")).toEqual(["ap.b", "n3"]);
  });

  test("keeps what names only the standby of a pool that is read through it", async () => {
    const listed = { slots: [slot("n1", "cm2.a")], daemons: [schedd("ap1", "cm.a, cm2.a"), schedd("ap2", "cm2.a")] };
    const pools = federation({ a: { collector: "cm.a", via: "meta" }, meta: { ...meta, ...listed } });
    expect([await names(pools.a, "slots"), await names(pools.meta, "slots")]).toEqual([[], ["slot1@n1"]]);
    expect([await names(pools.a, "daemons"), await names(pools.meta, "daemons")]).toEqual([["ap1"], ["ap2"]]);
  });

  test("that lists no schedd of a pool does not say that the pool has none", async () => {
    const pools = federation({ a: { collector: "cm.a", via: "meta" }, meta: { ...meta, daemons: [master("n1")] } });
    expect(await concerns(pools.a)).toEqual([expect.stringContaining("meta lists no schedd of this pool. If it has")]);
  });

  test("is no way round a read-only pool that has no link to it in the settings", () => {
    const refuse = (readOnly) => () => refuseGuardedMembers(federation({ a: { readOnly }, meta }).meta);
    expect(refuse(true)).toThrow("read-only");
    expect(refuse(false)).not.toThrow();
  });

  test("hands a pool over when the settings come to list it", async () => {
    let described = { meta };
    const fleet = new Fleet(
      () => Object.values(federation(described)),
      () => {},
    );
    const { own } = fleet.get("meta");
    expect(await own.scheddNames()).toEqual(["ap.a", "ap.b"]);
    described = { meta, b: { collector: "cm.b" } };
    fleet.reload();
    expect(await own.scheddNames()).toEqual(["ap.a"]);
  });

  test.for([
    [[{ name: "a", collector: "cm", via: "typo" }], 'Name a pool that has "meta": true'],
    [
      [
        { name: "a", via: "m" },
        { name: "m", meta: true },
      ],
      'own "collector"',
    ],
    [[{ name: "m", collector: "cm", meta: true, via: "m" }], "is asked directly"],
  ])("must be named rightly: %j", ([pools, cure]) => {
    expect(() => parseSettings(JSON.stringify({ version: 1, pools }), "poolkeeper.jsonc")).toThrow(cure);
  });
});
