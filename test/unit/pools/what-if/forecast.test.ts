import { expect, test } from "vitest";
import { NEWEST } from "../../../../server/src/catalog/release";
import { readAds } from "../../../../server/src/classad/ad-reader";
import { Forecaster } from "../../../../server/src/pools/what-if/forecast";
import { pauser } from "../../../../server/src/pools/what-if/pause";
import { policyOf } from "../../../../server/src/pools/what-if/policies";
import { proposalOf } from "../../../../server/src/pools/what-if/proposal";
import { policyHeadline } from "../../../../server/src/pools/what-if/wording";
import { configurationOf } from "../../../support/configuration";

const host = { release: NEWEST, now: () => 1000, utcOffset: () => 0, random: () => 0 };
const adsOf = (all, usual) => readAds(all.map((own, index) => `[${usual(index)}; ${own}]`).join("\n"));

/** Jobs and slots are the insides of bracketed ads. Slot N runs job N, if that has `RUNS`. */
function forecast(text, { jobs, slots = [""], running = {}, version = "", knob = /^[\w.]+/.exec(text)[0], signal }) {
  const ads = adsOf(jobs, (n) => `ClusterId = 1; ProcId = ${n}; GlobalJobId = "j${n}"; JobStatus = 1; JobUniverse = 5`);
  const claim = (n) => `State = "Claimed"; Activity = "Busy"; GlobalJobId = "j${n}"`;
  const pool = {
    slots: adsOf(slots, (n) => `Name = "slot1@m${n}"; SlotTypeID = 1; Start = true; ${claim(n)}`),
    queues: [{ schedd: "ap", ads }],
    failures: [],
  };
  const daemons = {
    schedd: new Map([["ap", running]]),
    startd: new Map([["m0", running]]),
    scheddAds: readAds(`[Name = "ap"; Limit = 4; CondorVersion = "$CondorVersion: ${version} $"]`),
    gaps: { schedd: [], startd: [] },
  };
  const policy = policyOf(knob);
  const proposal = proposalOf(configurationOf(`${text}\n`), policy.daemon);
  return new Forecaster({ pool, running: daemons, host }).forecast(policy, proposal, pauser(signal));
}

const RUNS = 'JobStatus = 2; RemoteHost = "slot"';
const held = (code) => `JobStatus = 5; HoldReasonCode = ${code}; NumHolds = 1`;
const procs = ({ jobs }, wanted = "yes") =>
  jobs.filter(({ effect }) => effect === wanted).map(({ id }) => Number(id.slice(2)));
const STATES = ["", RUNS, "JobStatus = 3", "JobStatus = 4", held(1), held(13), held(16), `${RUNS}; JobUniverse = 7`];

test.each([
  ["SYSTEM_PERIODIC_HOLD = true", [0, 7], [1]],
  ["SYSTEM_PERIODIC_RELEASE = true", [5], []],
  ["SYSTEM_PERIODIC_RELEASE = true\nSYSTEM_MAX_RELEASES = 1", [], []],
  ["SYSTEM_PERIODIC_REMOVE = true", [0, 3, 4, 5, 7], [1]],
  ["SYSTEM_PERIODIC_HOLD = 0.9", [], []],
  ["SYSTEM_PERIODIC_HOLD = TARGET.JobStatus == 1", [], []],
  ["SYSTEM_PERIODIC_REMOVE = HoldReasonCode == 26\nSYSTEM_PERIODIC_HOLD = ProcId == 0", [0], []],
  ["SCHEDD.SYSTEM_PERIODIC_HOLD = ProcId == 0\nSYSTEM_PERIODIC_HOLD = true", [0], []],
])("%j looks at the right states", async (text, now, later) => {
  const result = await forecast(text, { jobs: STATES });
  expect([procs(result), procs(result, "later")]).toEqual([now, later]);
});

const NAMED = "SYSTEM_PERIODIC_REMOVE_a = ProcId == 0\nSYSTEM_PERIODIC_REMOVE_NAMES = a";

test.each([
  ["9.0.17", "SYSTEM_PERIODIC_RELEASE = true", [4, 5]],
  ["9.11.0", "SYSTEM_PERIODIC_RELEASE = true", [5]],
  ["24.0.9", "SYSTEM_PERIODIC_RELEASE = true\nSYSTEM_MAX_RELEASES = 1", [5]],
  ["24.7.3", "SYSTEM_PERIODIC_RELEASE = true\nSYSTEM_MAX_RELEASES = 1", []],
  ["9.0.17", "SYSTEM_PERIODIC_HOLD = true", [0, 3, 7]],
  ["9.0.17", NAMED, []],
  ["10.0.9", NAMED, [0]],
  ["9.0.17", `SYSTEM_PERIODIC_REMOVE = ProcId == 0\n${NAMED}`, [0]],
  ["10.0.9", `SYSTEM_PERIODIC_REMOVE = ProcId == 0\n${NAMED}`, []],
])("a schedd of %s applies %j in its own way", async (version, text, affected) => {
  expect(procs(await forecast(text, { jobs: STATES, version }))).toEqual(affected);
});

test("no periodic policy looks at a job that is blocked or being prepared", async () => {
  const { counts } = await forecast("SYSTEM_PERIODIC_REMOVE = true", { jobs: ["JobStatus = 9", "JobStatus = 10"] });
  expect(counts.considered).toBe(0);
});

test("a shadow counts the present run, and no daemon has ServerTime", async () => {
  const jobs = [`${RUNS}; RemoteWallClockTime = 10; ShadowBday = 900; ServerTime = 5`];
  const result = await forecast("SYSTEM_PERIODIC_HOLD = RemoteWallClockTime == 110 && isUndefined(ServerTime)", {
    jobs,
  });
  expect(procs(result, "later")).toEqual([0]);
});

test("an earlier policy takes a job first, and a lone file builds on what is running", async () => {
  const running = { SYSTEM_PERIODIC_HOLD_NAMES: "old", SYSTEM_PERIODIC_HOLD_OLD: "ProcId == 1" };
  const text = "SYSTEM_PERIODIC_HOLD_new = true\nSYSTEM_PERIODIC_HOLD_NAMES = $(SYSTEM_PERIODIC_HOLD_NAMES) new";
  expect((await forecast(text, { jobs: ["", "", "PeriodicHold = true"], running })).jobs).toMatchObject([
    { effect: "yes", now: false },
    { effect: "no", remark: "true, but SYSTEM_PERIODIC_HOLD_OLD comes first" },
    { effect: "no", remark: "true, but the job's own PeriodicHold comes first" },
  ]);
});

test.each([
  ["SYSTEM_PERIODIC_HOLD = ProcId > 0", "would hold 2 of 3 jobs in p · 2 more and 1 fewer than the running value"],
  ["SYSTEM_PERIODIC_HOLD = ProcId < 1", "would hold 1 of 3 jobs in p · the same as the running value"],
  ["SYSTEM_PERIODIC_HOLD = ProcId > $(LIMIT)", "cannot tell: it depends on <LIMIT>, which the files do not give"],
  ["SYSTEM_PERIODIC_HOLD = random(2) == 1", "cannot tell: only the daemon knows what random() gives"],
  ["SYSTEM_PERIODIC_HOLD_x = true", "has no effect unless SYSTEM_PERIODIC_HOLD_NAMES lists X"],
  ["SYSTEM_PERIODIC_VACATE = true", "would be true for 0 of 0 running jobs in p · but HTCondor never evaluates it"],
])("the headline of %j", async (text, expected) => {
  const result = await forecast(text, { jobs: ["", "", ""], running: { SYSTEM_PERIODIC_HOLD: "ProcId == 0" } });
  expect(policyHeadline(result, "p")).toBe(expected);
});

test("a value that a command may override says so", async () => {
  const result = await forecast("START = true\ninclude command : ./more", { jobs: [""] });
  expect(policyHeadline(result, "p")).toContain("unless something unknown changes it");
});

test.each([
  ["JOB.Cores <= MY.Limit", "", [1, 2]],
  ["Cores <= SCHEDD.Limit", "SUBMIT_REQUIREMENT_a_IS_WARNING = true", [2]],
])("the submit requirement %j %j refuses what is undefined too", async (expr, more, refused) => {
  const text = `SUBMIT_REQUIREMENT_a = ${expr}\nSUBMIT_REQUIREMENT_NAMES = a\n${more}`;
  expect(procs(await forecast(text, { jobs: ["Cores = 1", "Cores = 8", ""] }))).toEqual(refused);
});

test.each([
  ["START = Need <= Size", [0, 1]],
  ["START = Need <= Size\nSLOT_TYPE_2_START = true", [0]],
  ["SLOT_TYPE_2_START = Need == Size", [1]],
  ["START = Need == Wanted\nWanted = 9\nSTARTD_ATTRS = Wanted", [2]],
  ['START = eval("Need") == 9', [2]],
])("%j admits", async (text, admitted) => {
  const closed = ["Size = 99; Draining = true", 'Size = 99; SlotBrokenReason = "Hung process"'];
  const slots = ["Size = 1", "Size = Half * 2; Half = 2; SlotTypeID = 2", ...closed];
  const jobs = [
    "Need = Raw; Raw = 1",
    "Need = Raw; Raw = 4",
    "Need = Raw; Raw = 9",
    "Need = 1; JobUniverse = 12",
    RUNS,
  ];
  expect(procs(await forecast(text, { jobs, slots }))).toEqual(admitted);
});

test.each([
  ["PREEMPT = Used > Size", [0]],
  ["PREEMPT = true\nWANT_SUSPEND = true", [2]],
  ["PREEMPT = true\nPREEMPT_VANILLA = Used < Size", [1, 2]],
  ["WANT_HOLD = true", []],
  ["WANT_HOLD = Used > Size\nPREEMPT = WANT_HOLD", [0]],
  ["SUSPEND = true", []],
  ["SUSPEND = true\nWANT_SUSPEND = true", [0, 1]],
  ["CONTINUE = true", [2]],
])("%j acts on", async (text, expected) => {
  const jobs = [`${RUNS}; Used = 9`, `${RUNS}; Used = 1`, RUNS, RUNS, ""];
  const result = await forecast(text, { jobs, slots: ["Size = 4", "Size = 4", 'Activity = "Suspended"'] });
  expect([procs(result), procs(result, "untold")]).toEqual([expected, [3]]);
});

const many = (length, make) => Array.from({ length }, (_, index) => make(index));

test("50,000 jobs and 20,000 slots of a few kinds are all judged", async () => {
  const [jobs, slots] = [many(50_000, (n) => `Need = ${n % 100}`), many(20_000, (n) => `Size = ${n % 50}`)];
  const { counts } = await forecast("START = Need <= Size", { jobs, slots });
  expect(counts).toEqual({ considered: 50_000, affected: 25_000, later: 0, untold: 0 });
});

test("what is too much to work out is not guessed", async () => {
  const [jobs, slots] = [many(2100, (n) => `Need = ${n}`), many(1000, (n) => `Size = ${-1 - n}`)];
  const result = await forecast("START = Need <= Size", { jobs, slots });
  expect(policyHeadline(result, "p")).toContain("0 of 2,100 idle jobs in p · cannot tell for 100 · 2,000 fewer");
});

test("a cancelled forecast stops", async () => {
  await expect(forecast("START = true", { jobs: [""], signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
});

test.each([
  ["9.6.0", [1, 2]],
  ["9.7.0", [0, 1, 2]],
])("on %s, a job's own undefined expression may end the pass", async (version, removed) => {
  const jobs = ["PeriodicHold = Missing > 1", "PeriodicHold = undefined", "PeriodicRelease = Missing > 1"];
  expect(procs(await forecast("SYSTEM_PERIODIC_REMOVE = true", { jobs, version }))).toEqual(removed);
});
