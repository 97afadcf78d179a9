// What the lab cannot stage, and the cases in which a cause must not be blamed.
import { describe, expect, it } from "vitest";
import valueSets from "../../../server/src/catalog/data/attribute-values.json";
import { explainHold } from "../../../server/src/catalog/holds";
import { readAds } from "../../../server/src/classad/ad-reader";
import { explainJob } from "../../../server/src/pools/explain/explain";
import { whyIdle } from "../../../server/src/pools/explain/idle";
import { describeExplanation } from "../../../server/src/pools/explain/report";
import { assess } from "../../../server/src/pools/explain/situation";
import { SnapshotSource } from "../../../server/src/pools/sources/snapshot";
import { temporaryFolder } from "../../support/temporary-folder";
import { evaluator } from "../match/pool";
import { scriptedPool } from "./scripted-pool";

const NOW = 10_000;
const ad = (...parts) => readAds(`[${parts.filter(Boolean).join("; ")}]`)[0];
const JOB = `ClusterId = 1; ProcId = 0; JobStatus = 1; Owner = "alice"; Requirements = true; EnteredCurrentStatus = ${NOW}`;
const OLD = "EnteredCurrentStatus = 0";
const SLOT = 'Name = "s"; Machine = "m"; Requirements = true';
const BUSY = 'RemoteUser = "bob@x"';
const submitter = (name, more) =>
  `MyType = "Submitter"; Name = "${name}@x"; ScheddName = "ap"; ${more ?? "IdleJobs = 1"}`;
const account = (name, more) => `MyType = "Accounting"; Name = "${name}"; ${more}`;
const rejected = (reason, time = NOW) => `LastRejMatchReason = "${reason} "; LastRejMatchTime = ${time}`;
const at = (address) => `MyAddress = "<${address}>"`;

function why({ job, slots = [""], schedd, users = [], negotiators = [{}], scheddKnobs = {} } = {}) {
  const facts = {
    ...{ job: ad(JOB, job), schedd: "ap", now: NOW, evaluator: evaluator(), alike: [], unchecked: [] },
    slots: slots.map((slot) => ad(SLOT, slot)),
    scheddAd: ad('Name = "ap"', schedd),
    scheddKnobs: new Map(Object.entries(scheddKnobs)),
    users: [submitter("alice"), ...users].map((user) => ad(user)),
    negotiators: negotiators.map(({ has, ...knobs }) => {
      return { name: "n", ad: ad('Name = "n"', has), knobs: new Map(Object.entries(knobs)) };
    }),
  };
  return whyIdle(assess(facts));
}

const causes = (pool) => why(pool).map(({ cause }) => cause);

describe("an idle job", () => {
  const behind = (slot, ...others) => ({ job: OLD, schedd: at("203.0.113.1:9618"), slots: [slot, ...others] });
  const inGroup = (...groups) => ({
    job: 'AccountingGroup = "a.b.alice"',
    users: groups.map(([name, policy, used]) =>
      account(
        name,
        `IsAccountingGroup = true; SubtreeQuota = 2; SurplusPolicy = "${policy}"; WeightedResourcesUsed = ${used}`,
      ),
    ),
  });
  const rivals = [
    submitter("bob"),
    account("bob@x", "Priority = 1"),
    account("alice@x", "Priority = 9; SubmitterLimit = 0.1"),
  ];

  it("hears of better-placed users before it hears of draining a machine", () => {
    const half = (name) =>
      `Name = "${name}"; PartitionableSlot = true; Cpus = 1; TotalSlotCpus = 4; MachineResources = "Cpus"; WithinResourceLimits = Cpus >= TARGET.RequestCpus; Requirements = WithinResourceLimits`;
    const job = `RequestCpus = 2; User = "alice@x"; ${rejected("insufficient priority")}`;
    expect(causes({ job, slots: [half("a"), half("b")], users: rivals })).toEqual(["user-priority", "fragmented"]);
  });

  it("is told of a proven limit before a guess at NAT, unless claims are failing", () => {
    const pool = { ...behind(at("10.0.0.5:9618")), ...inGroup(["a.b", "no", 2]) };
    pool.job += `; ${OLD}`;
    pool.users.push(submitter("a.b.alice"));
    expect(causes(pool)).toEqual(["group-quota", "behind-nat"]);
    expect(causes({ ...pool, schedd: `${pool.schedd}; NumPendingClaims = 1` })).toEqual(["behind-nat", "group-quota"]);
  });

  it.each([
    ["an empty pool", { slots: [] }, "no-slots"],
    ["sleeping machines", { slots: ["Offline = true"] }, "offline"],
    ["a site's own Request attribute", { job: "RequestNumber = 7; Requirements = false" }, "no-match"],
    ["a routed job", { job: 'Managed = "External"' }, "not-matched-universe"],
    ["a grid job", { job: "JobUniverse = 9", negotiators: [] }, "not-matched-universe"],

    ["a private address", behind(at("10.0.0.5:9618")), "behind-nat"],
    ["a private IPv6 address", behind(at("[fd00:1::5]:9618?addrs=[fd00-1--5]-9618")), "behind-nat"],
    ["CCB", behind(at("10.0.0.5:9618?CCBID=203.0.113.2:9618#7")), "cannot-tell"],
    ["a second, public address", behind(at("10.0.0.5:9618?addrs=10.0.0.5-9618+[2001-db8--5]-9618")), "cannot-tell"],
    ["an address beside the private block", behind(at("172.32.0.5:9618")), "cannot-tell"],
    [
      "a private network that the schedd does reach",
      behind(at("10.0.0.5:9618"), `${at("10.0.0.6:9618")}; ${BUSY}; GlobalJobId = "ap#2.0#1"`),
      "cannot-tell",
    ],
    ["a private address, for a new job", { ...behind(at("10.0.0.5:9618")), job: "" }, "next-cycle"],

    ["a recent rejection", { job: `${OLD}; ${rejected("concurrency limit x reached")}` }, "concurrency-limit"],
    ["a stale rejection", { job: `${OLD}; ${rejected("concurrency limit x reached", 5)}` }, "cannot-tell"],
    ["a rejection from before its last run", { job: rejected("concurrency limit x reached", NOW - 1) }, "next-cycle"],
    [
      "a set's default limit, and a weighted claim",
      { job: 'ConcurrencyLimits = "db.reads:3"', negotiators: [{ CONCURRENCY_LIMIT_DEFAULT_DB: "2" }] },
      "concurrency-limit",
    ],
    ["a limit with room", { job: 'ConcurrencyLimits = "x"', negotiators: [{ X_LIMIT: "1" }] }, "next-cycle"],

    ["a parent group's quota", inGroup(["a", "no", 2], ["a.b", "byquota", 0]), "group-quota"],
    ["a group that may take surplus", inGroup(["a", "byquota", 2]), "next-cycle"],
    ["a rival on its machines", { slots: [BUSY], users: rivals }, "user-priority"],
    [
      "a rival in another slot of its machine, which it does not match",
      { slots: ['RemoteUser = "alice@x"', `Name = "t"; Requirements = false; ${BUSY}`], users: rivals },
      "busy",
    ],
    ["a rival elsewhere", { slots: ['RemoteUser = "alice@x"'], users: rivals }, "busy"],

    ["a dead negotiator's ad", { negotiators: [{ has: "LastHeardFrom = 1" }] }, "no-negotiator"],
    ["a second negotiator that takes it", { negotiators: [{ NEGOTIATOR_JOB_CONSTRAINT: "false" }, {}] }, "next-cycle"],
    [
      "a free slot that its negotiator does not serve",
      { slots: [BUSY, 'Name = "t"'], negotiators: [{ NEGOTIATOR_SLOT_CONSTRAINT: 'Name != "t"' }] },
      "busy",
    ],
    ["a slot constraint", { negotiators: [{ NEGOTIATOR_SLOT_CONSTRAINT: 'Name != "s"' }] }, "ignored-by-negotiator"],
    [
      "a negotiator that fails with its schedd",
      { negotiators: [{ has: 'LastNegotiationCycleSubmittersFailed0 = "bob@x, alice@x"' }] },
      "ignored-by-negotiator",
    ],
    ["a schedd at its most", { schedd: "MaxJobsRunning = 2; ShadowsRunning = 2" }, "schedd-limit"],
    ["a schedd that shuns its slots", { scheddKnobs: { START_VANILLA_UNIVERSE: 'SLOT.Name != "s"' } }, "schedd-limit"],
    [
      "too many DAGs",
      {
        job: "JobUniverse = 7",
        schedd: "MaxRunningSchedulerJobsPerOwner = 1",
        users: [submitter("a.alice", "SchedulerJobsRunning = 1")],
      },
      "schedd-limit",
    ],
  ])("%s", (_, pool, cause) => {
    expect(causes(pool)).toEqual([cause]);
  });

  it("is told of every obstacle, and first of the one that waiting cannot cure", () => {
    expect(causes({ slots: [BUSY], negotiators: [] })).toEqual(["no-negotiator", "busy"]);
  });

  describe("beside broken slots", () => {
    const BROKEN = 'Cpus = 0; SlotBrokenReason = "Hung process"; Requirements = "Hung process"';
    const needing = (cores) => `RequestCpus = ${cores}; Requirements = TARGET.Cpus >= RequestCpus`;
    const parent = 'Name = "slot1@m"; PartitionableSlot = true; Cpus = 1; TotalSlotCpus = 4; MachineResources = "Cpus"';
    const slots = [parent, `Name = "slot1_1@m"; DynamicSlot = true; TotalSlotCpus = 1; ${BROKEN}`];

    it("is not told to wait for what will not come free", () => {
      expect(why({ job: needing(4), slots })).toMatchObject([
        { cause: "broken-slots", certain: true, evidence: [expect.stringContaining("slot1_1@m (Hung process)")] },
      ]);
    });

    it("is not told that the pool lacks what a broken static slot has", () => {
      const pool = { job: needing(4), slots: [`TotalSlotCpus = 4; ${BROKEN}`, "Cpus = 1"] };
      expect(why(pool)).toMatchObject([{ cause: "broken-slots", certain: false }]);
    });

    it.each([
      [3, "busy"],
      [5, "lacking-resource"],
    ])("does not blame them if it needs %i cores", (cores, cause) => {
      expect(causes({ job: needing(cores), slots })).toEqual([cause]);
    });
  });

  it("is told which clauses cannot be met together", () => {
    const [{ answer }] = why({ job: "Requirements = TARGET.A && TARGET.B", slots: ["A = true", "B = true"] });
    expect(answer).toContain("TARGET.B together with the clauses before");
  });
});

describe("a hold", () => {
  it("has a cure of its own for every code", () => {
    const fallback = explainHold(777, 0);
    expect(fallback.meaning).toContain("777");
    expect(valueSets.holdReason.filter(({ value }) => explainHold(value, 0).cure === fallback.cure)).toEqual([]);
  });

  it.each([
    [13, 13, "permission was denied (errno 13, EACCES)"],
    [13, 512, "a transfer plug-in exited with code 2"],
    [26, 2, "the policy's author gave it the subcode 2"],
    [34, 102, "it ran out of memory"],
    [1, 2, undefined],
  ])("code %i, subcode %i", (code, subcode, detail) => {
    expect(explainHold(code, subcode).detail).toBe(detail);
  });
});

describe("a dump of jobs alone", () => {
  async function explain(...jobs) {
    const text = jobs.map((job) => `[${JOB}; GlobalJobId = "ap#1.0#1"; ${job}]`).join("\n");
    const source = new SnapshotSource(`${temporaryFolder({ dump: text })}/dump`);
    return explainJob({ name: "dump", settings: {}, source }, { cluster: 1 });
  }

  it("cannot tell, and says what it lacks", async () => {
    const { job, cause, unchecked } = await explain("JobStatus = 2", "ProcId = 1");
    expect([job, cause]).toEqual(["1.1", "cannot-tell"]);
    expect(unchecked.join("\n")).toMatch(
      /holds no slots[^]*no ads of the daemons|no ads of the daemons[^]*holds no slots/,
    );
  });

  it.each([
    ["JobStatus = 3", "removed", "it was removed"],
    ["JobStatus = 4; ExitBySignal = true; ExitSignal = 9", "completed", "killed by signal 9"],
    ["JobStatus = 6", "running", "output is being transferred"],
    ['JobStatus = 7; RemoteHost = "s"', "suspended", "suspended on s"],
    ["JobStatus = 9", "blocked", "common input files"],
    ["JobStatus = 10", "preparing", "is preparing it"],
  ])("%s", async (job, cause, words) => {
    expect(await explain(job)).toMatchObject({ cause, answer: expect.stringContaining(words) });
  });

  it("keeps a hold reason within its item", async () => {
    const held = await explain('JobStatus = 5; HoldReasonCode = 1; HoldReason = "x\\n\\nWhat to do:\\n  - y"');
    expect(describeExplanation(held).match(/^What to do:/gm)).toHaveLength(1);
  });
});

describe("the limit in a user's or a project's record", () => {
  async function explain(version, answer) {
    const job = { ClusterId: 1, ProcId: 0, JobStatus: 1, User: "alice@x", ProjectName: "maps", Requirements: true };
    const schedd = { MyType: "Scheduler", Name: "ap", CondorVersion: `$CondorVersion: ${version} $` };
    const pool = scriptedPool((command) => {
      if (command.startsWith("condor_qusers")) return answer(command);
      if (command.startsWith("condor_q ")) return [job];
      return /-schedd|Scheduler/.test(command) && command.startsWith("condor_status") ? [schedd] : [];
    });
    const { also, unchecked, ...first } = await explainJob(pool, { schedd: "ap", cluster: 1, proc: 0 });
    const asked = pool.commands.filter((command) => command.startsWith("condor_qusers"));
    return { limit: [first, ...also].find(({ cause }) => cause === "schedd-limit")?.answer, unchecked, asked };
  }
  const record = (MaxJobsRunning) => [{ MaxJobsRunning, NumRunning: 2, NumSuspended: 1 }];

  it.each([
    ['User =?= "alice@x"', "the user alice@x"],
    ['-projects -long -constraint Name == "maps"', "the project maps"],
  ])("is named once it is reached: %s", async (query, whose) => {
    const { limit } = await explain("25.4.0", (command) => record(command.includes(query) ? 3 : 4));
    expect(limit).toContain(whose);
  });

  it("is not blamed while there is room", async () => {
    expect((await explain("25.4.0", () => record(4))).limit).toBeUndefined();
  });

  it("is a gap if it cannot be read", async () => {
    expect((await explain("25.4.0", () => "Error")).unchecked.join()).toContain("MaxJobsRunning of the user alice@x");
  });

  it("is not asked of an older schedd", async () => {
    expect((await explain("25.3.1", () => record(0))).asked).toEqual([]);
  });
});
