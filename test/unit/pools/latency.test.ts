// What the lab cannot stage, and the cases in which a stage must not be blamed.
import { describe, expect, it } from "vitest";
import { release } from "../../../server/src/catalog/release";
import { readAds } from "../../../server/src/classad/ad-reader";
import { findRejection } from "../../../server/src/pools/explain/rejection";
import { judge } from "../../../server/src/pools/latency/diagnose";
import { Pace } from "../../../server/src/pools/latency/knobs";
import { cycleWait, findService } from "../../../server/src/pools/latency/negotiator";
import { describeDiagnosis } from "../../../server/src/pools/latency/report";
import { spansOf } from "../../../server/src/pools/latency/timeline";
import { evaluator } from "../match/pool";

const NOW = 10_000;
const ad = (...parts) => readAds(`[${parts.filter(Boolean).join("; ")}]`)[0];
const knobsOf = (values) => values && new Map(Object.entries(values));
const JOB = 'ClusterId = 1; ProcId = 0; Owner = "alice"; Requirements = true; RequestCpus = 1; QDate = 1000';
const idleFor = (seconds) => `JobStatus = 1; QDate = ${NOW - seconds}; EnteredCurrentStatus = ${NOW - seconds}`;
const ran = (queued, starting = 1) =>
  `JobStatus = 4; JobStartDate = ${1000 + queued}; JobCurrentStartDate = ${1000 + queued}; JobCurrentStartExecutingDate = ${1000 + queued + starting}`;
const refused = (after) => `LastRejMatchTime = ${1000 + after}; LastRejMatchReason = "no match found "`;
const cycles = (length, period = 60) =>
  `LastNegotiationCycleDuration0 = ${length}; LastNegotiationCyclePeriod0 = ${period}; LastNegotiationCycleEnd0 = ${NOW - 7}`;
const BUSY = 'RemoteUser = "bob@x"';
const cores = (free) => `PartitionableSlot = true; Cpus = ${free}; TotalSlotCpus = 8; MachineResources = "Cpus"`;
const LENT = `${BUSY}; Rank = TARGET.IsNotebook =?= true; CurrentRank = 0.0`;
const RESERVED = "Requirements = TARGET.IsNotebook =?= true";

/** The first job sets the scene. A `schedd` of null could not be asked. */
function diagnose({ job, others = [], slots = [""], negotiators = [{}], schedd = {}, idle = [], idleJobs = 1 }) {
  const facts = {
    ...{ job: ad(JOB, job), schedd: "ap", now: NOW, evaluator: evaluator(), alike: [], unchecked: [] },
    slots: slots.map((slot, index) => ad(`Name = "s${index}"; Requirements = true`, slot)),
    users: [ad(`MyType = "Submitter"; Name = "alice@x"; ScheddName = "ap"; IdleJobs = ${idleJobs}`)],
    negotiators: negotiators.map(({ has = cycles(0), ...knobs }, index) => {
      return { name: `n${index}`, ad: ad(has), knobs: knobsOf(knobs) };
    }),
  };
  const service = findService(facts);
  const pace = new Pace(facts, { schedd: knobsOf(schedd), negotiator: service.serving?.knobs });
  const kinds = idle?.map(([jobs, text]) => ({ schedd: "ap", jobs, sample: ad(JOB, text) }));
  const members = [job, ...others].map((text, index) => ({ schedd: "ap", job: ad(JOB, text, `ProcId = ${index}`) }));
  return judge({ ...service, pace, idle: kinds, unchecked: [] }, members);
}

describe("a job's timestamps", () => {
  const transfer = "TransferInQueued = 1011; TransferInStarted = 1015; TransferInFinished = 1028";

  it("divide the start", () => {
    const spans = { total: 30, queue: 10, start: 20, "transfer-queue": 4, transfer: 13, setup: 3 };
    expect(spansOf(ad(JOB, ran(10, 20), transfer))).toEqual(spans);
  });

  it("are not mixed between runs", () => {
    const again = ad(JOB, ran(10, 20), transfer, refused(500), "JobStatus = 2; JobCurrentStartDate = 2000");
    expect(spansOf(again)).toEqual({ queue: 10 });
    expect(spansOf(again.with(ad("JobCurrentStartExecutingDate = 2002").entries()))).toEqual({
      queue: 10,
      start: 2,
      setup: 2,
    });
  });

  it("give no match time but that of a job alone in its cluster", () => {
    const matched = (more) => spansOf(ad(JOB, ran(10), "LastMatchTime = 1010; FirstJobMatchDate = 1002", more)).match;
    expect([matched("TotalSubmitProcs = 1"), matched("TotalSubmitProcs = 2")]).toEqual([2, undefined]);
  });

  it.each(["NumHolds = 1", 'LastHoldReason = "Spooling"', "DeferralTime = 1900", 'JobMaterializeDigestFile = "d"'])(
    "blame nobody for the queue time of a job with %s",
    (mark) => {
      const { stage, measured, answer } = diagnose({ job: `${ran(900)}; ${mark}` });
      expect([stage, measured.queue, answer]).toEqual([
        undefined,
        undefined,
        expect.stringContaining("cannot be judged"),
      ]);
    },
  );
});

describe("the wait for a cycle", () => {
  const unasked = { SCHEDD_SEND_RESCHEDULE: "false" };
  it.each([
    ["by default", {}, 20, "NEGOTIATOR_CYCLE_DELAY"],
    ["with no delay", { negotiators: [{ NEGOTIATOR_CYCLE_DELAY: "0" }] }, 5, "NEGOTIATOR_MIN_INTERVAL"],
    ["of a schedd that asks for none", { schedd: unasked }, 60, "NEGOTIATOR_INTERVAL"],
    ["beside another negotiator", { negotiators: [{}, {}] }, 60, "NEGOTIATOR_INTERVAL"],
    ["that takes long itself", { negotiators: [{ has: cycles(100) }] }, 220, undefined],
    ["whose knob is no number", { negotiators: [{ NEGOTIATOR_CYCLE_DELAY: "soon" }] }, undefined, undefined],
  ])("%s", (_, pool, atMost, knob) => {
    const [, cycle] = diagnose({ job: ran(15), ...pool }).stages;
    expect([cycle.atMost, cycle.knob]).toEqual([atMost, knob]);
  });

  it("is cured by a negotiator of its own only where cycles are long", () => {
    const cures = (length) => diagnose({ job: ran(15), negotiators: [{ has: cycles(length) }] }).cures.join();
    expect(cures(100)).toMatch(/negotiator of their own/);
    expect(cures(1)).not.toMatch(/negotiator of their own/);
  });
});

describe("the verdict", () => {
  const quick = { NEGOTIATOR_CYCLE_DELAY: "1", NEGOTIATOR_MIN_INTERVAL: "1" };
  const elsewhere = { NEGOTIATOR_SLOT_CONSTRAINT: "false" };
  const starting = `JobStatus = 2; ShadowBday = ${NOW}; JobStartDate = ${NOW}; JobCurrentStartDate = ${NOW}`;
  it.each([
    ["a prompt start", { job: ran(1) }, [undefined, undefined, true]],
    ["a wait within the timers", { job: ran(18) }, ["cycle", "NEGOTIATOR_CYCLE_DELAY", false]],
    ["a slow schedd", { job: ran(5), negotiators: [quick] }, ["advertise", "SCHEDD_MIN_INTERVAL", false]],
    ["a wait beyond the timers", { job: ran(600) }, [undefined, undefined, false]],
    ["timers that were not read", { job: ran(18), schedd: null }, [undefined, undefined, false]],
    ["refusals", { job: `${ran(600)}; ${refused(580)}` }, ["room", undefined, true]],
    ["an early refusal", { job: `${ran(600)}; ${refused(10)}` }, ["room", undefined, false]],
    [
      "a refusal by the cycle that started it",
      { job: `${ran(19)}; ${refused(19)}` },
      ["cycle", "NEGOTIATOR_CYCLE_DELAY", false],
    ],
    [
      "refusals by another negotiator",
      { job: `${ran(50)}; ${refused(45)}`, negotiators: [elsewhere, {}] },
      ["cycle", "NEGOTIATOR_INTERVAL", false],
    ],
    ["spaced starts", { job: ran(600), schedd: { JOB_START_DELAY: "60" } }, ["claim", "JOB_START_DELAY", false]],
    [
      "an early match",
      { job: `${ran(600)}; TotalSubmitProcs = 1; FirstJobMatchDate = 1005` },
      ["claim", undefined, true],
    ],
    [
      "a transfer queue",
      { job: `${ran(2, 60)}; TransferInQueued = 1003; TransferInStarted = 1060` },
      ["start", "MAX_CONCURRENT_UPLOADS", true],
    ],
    [
      "a job with no shadow yet",
      { job: "JobStatus = 2", schedd: { JOB_START_DELAY: "9" } },
      ["claim", "JOB_START_DELAY", true],
    ],
    ["a job in that queue", { job: `${starting}; TransferQueued = true` }, ["start", "MAX_CONCURRENT_UPLOADS", true]],
    [
      "a lent slot",
      { job: `${idleFor(5)}; IsNotebook = true`, slots: [LENT] },
      ["cycle", "NEGOTIATOR_CYCLE_DELAY", false],
    ],
    [
      "a lent slot that has not yielded",
      { job: `${idleFor(50)}; IsNotebook = true`, slots: [LENT] },
      ["room", undefined, true],
    ],
    ["a job not yet counted", { job: idleFor(2), idleJobs: 0 }, ["advertise", "SCHEDD_MIN_INTERVAL", true]],
    ["a job long uncounted", { job: idleFor(50), idleJobs: 0 }, ["advertise", undefined, true]],
    ["a job that cycles have passed", { job: idleFor(50) }, [undefined, undefined, false]],
    ["a job that is not due", { job: `${idleFor(5)}; DeferralTime = ${2 * NOW}` }, [undefined, undefined, true]],
    [
      "a free slot that only another negotiator has",
      { job: idleFor(5), slots: [BUSY, "Far = true"], negotiators: [{ NEGOTIATOR_SLOT_CONSTRAINT: "Far =!= true" }] },
      ["room", undefined, true],
    ],
  ])("on %s", (_, pool, expected) => {
    const { stage, knob, certain } = diagnose(pool);
    expect([stage, knob, certain]).toEqual(expected);
  });

  it("says that the next such job would be ignored, although this one started", () => {
    const { also, negotiator } = diagnose({ job: ran(1), negotiators: [{ NEGOTIATOR_JOB_CONSTRAINT: "false" }] });
    expect([also, negotiator]).toMatchObject([[{ cause: "ignored-by-negotiator" }], undefined]);
  });

  it("on a class follows its medians, unless a job has waited longer still", () => {
    const others = [ran(1, 40), ran(2, 50), ran(700, 1)];
    expect(diagnose({ job: idleFor(2), others })).toMatchObject({
      stage: "start",
      also: [{ stage: "cycle" }],
      waiting: { jobs: 1, worst: 2 },
      measured: { total: { jobs: 3, median: 52, worst: 701, worstJob: "ap#1.3" } },
    });
    expect(diagnose({ job: idleFor(900), others, slots: [BUSY] }).stage).toBe("room");
  });
});

describe("priority and rank", () => {
  const BATCH = [200, 'Owner = "bob"'];
  const deciding = (pool) => {
    const { influences } = diagnose({ job: `${ran(1)}; IsNotebook = true`, ...pool });
    return influences
      .filter(({ decides }) => decides !== "nothing")
      .map(({ factor, decides }) => `${factor} ${decides}`);
  };
  const ranked = { job: `${ran(1)}; Rank = TARGET.Speed`, slots: ["Speed = 1; Size = 1", "Speed = 2; Size = 2"] };
  it.each([
    ["reserved room", { slots: [`${cores(4)}; ${RESERVED}`], idle: [BATCH] }, []],
    ["reserved room beside an open slot", { slots: [cores(1), `${cores(4)}; ${RESERVED}`], idle: [BATCH] }, []],
    ["open room", { slots: [cores(4)], idle: [BATCH] }, ["user-priority when"]],
    [
      "too little reserved room",
      { slots: [`${cores(4)}; ${RESERVED}`], idle: [[2, 'Owner = "eve"; IsNotebook = true; RequestCpus = 2']] },
      ["user-priority when"],
    ],
    ["one user's own queue", { slots: [BUSY], idle: [[3, ""]] }, ["job-priority when"]],
    ["preemption", { slots: [BUSY], negotiators: [{ PREEMPTION_REQUIREMENTS: "true" }] }, ["user-priority when"]],
    ["queues that were not read", { idle: null }, ["user-priority unknown", "job-priority unknown"]],
    ["a lent slot", { slots: [LENT] }, ["machine-rank when"]],
    ["a lent slot beside a free one", { slots: [LENT, ""] }, []],
    ["no preemption", { slots: [LENT], negotiators: [{ NEGOTIATOR_CONSIDER_PREEMPTION: "false" }] }, []],
    ["a job's rank", ranked, ["job-rank where"]],
    ["an overruled one", { ...ranked, negotiators: [{ NEGOTIATOR_PRE_JOB_RANK: "-Size" }] }, ["pre-job-rank where"]],
    [
      "a tie",
      { slots: ranked.slots, negotiators: [{ NEGOTIATOR_POST_JOB_RANK: "Size > 1" }] },
      ["post-job-rank where"],
    ],
  ])("with %s", (_, pool, expected) => expect(deciding(pool)).toEqual(expected));
});

it("advises reserving slots only where none is reserved yet", () => {
  const advice = (slot) => describeDiagnosis(diagnose({ job: idleFor(600), slots: [slot] }));
  expect(advice(BUSY)).toContain("Reserve slots");
  expect(advice(`${BUSY}; NotebookSlot = true`)).toContain("reserve more");
  expect(advice(`${BUSY}; NotebookSlot = true`)).not.toContain("Reserve slots");
});

it("tells measures from bounds in the text, and lets no ad forge a line", () => {
  const job = `${ran(600)}; ${refused(580)}; LastRejMatchReason = "none\\nWhat to do:"`;
  const text = describeDiagnosis({ pool: "p", schedd: "ap", job: "1.0", state: "completed", ...diagnose({ job }) });
  expect(text.match(/^\d\. .*/gm)).toEqual([
    "1. To the submitter's ad: up to 5 s, by the knobs",
    "2. To the negotiation cycle: up to 20 s, by the knobs",
    "3. To a slot with room: 10 min, measured <==",
    "4. To the claim and its shadow: not seen",
    "5. To the start: 1 s, measured",
  ]);
  expect(text.match(/^What to do:/gm)).toHaveLength(1);
});

it.each([
  ["ProcId = 0", "turned it down"],
  ["ProcId = 1", "turned job 1.1, which is like it, down"],
])("says whose a refusal is, if it is first seen among the jobs alike, with %s", (id, words) => {
  const facts = { job: ad(JOB), alike: [ad(JOB, refused(1), id)], now: 1002 };
  expect(findRejection(facts, 60).sentence).toContain(words);
});

it.each([
  [0, { knob: "NEGOTIATOR_CYCLE_DELAY", pause: 1 }],
  [2, { knob: "NEGOTIATOR_MIN_INTERVAL", pause: 5 }],
])("a negotiator of 9.%i pauses by the knobs that it has", (minor, wait) => {
  const negotiator = knobsOf({ NEGOTIATOR_CYCLE_DELAY: "1" });
  expect(cycleWait(new Pace({ evaluator: evaluator() }, { negotiator }, release(9, minor)), 0, true)).toMatchObject(
    wait,
  );
});
