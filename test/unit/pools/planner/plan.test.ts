import { describe, expect, test } from "vitest";
import { describeDrainPlan, summarise } from "../../../../server/src/pools/planner/describe";
import { whyOutdated } from "../../../../server/src/pools/planner/plan";
import { roomFor, roomForQueued } from "../../../../server/src/pools/planner/read";
import { scriptedPool, slotAd } from "../scripted-pool";
import { adsOf, machine, namesOf, NOW, planFor } from "./pool";

const whole = (count, more = {}) => ({ kind: "machines", count, ...more });
const chosen = (...args) => namesOf(planFor(...args).machines);
const draining = (DrainReason) => ({ Draining: true, DrainReason });

describe("whole machines", () => {
  const pool = [machine("old", 8, [[8, 36_000]]), machine("young", 8, [[2, 1800, 4200]]), machine("small", 2)];

  test("the plan says what is lost, and when each is free", () => {
    expect(describeDrainPlan(planFor(pool, whole(2)), "campus")).toBe(
      [
        "Goal: free 2 whole machines.",
        "In pool campus, losing the least work, by a graceful drain.",
        "",
        "Drain small, young.",
        "That evicts up to 1 job, the last in 1 h, and loses 3.0 core-hours.",
        "",
        "small (2 cores): empty now",
        "young (8 cores): free in 1 h (within 1 h 10 min), loses 3.0 core-hours",
        "  job 1.0 of alice: evicted in 1 h, 3.0 core-hours",
        "",
        "Cap: 18 of 18 cores may drain.",
        "Draining already: 0. This plan adds 10.",
        "The cap did not limit the choice.",
        "A job that ends or checkpoints before its eviction loses less.",
      ].join("\n"),
    );
  });

  test("the objective and the speed decide", () => {
    expect(chosen(pool, whole(1, { cores: 8 }))).toEqual(["young"]);
    expect(chosen(pool, whole(1, { cores: 8 }), { objective: "soonest" })).toEqual(["old"]);
    expect(chosen(pool, whole(1, { cores: 8 }), { objective: "soonest", speed: "quick" })).toEqual(["young"]);
  });

  test("sizes and the constraint are those of the empty machine", () => {
    const gpus = [...pool, machine("gpu", 4, [[4, 99_000]], { TotalSlotGPUs: 2 })];
    expect(chosen(gpus, whole(1, { gpus: 2 }))).toEqual(["gpu"]);
    expect(chosen(gpus, whole(1, { memoryMiB: 4096 }))).toEqual(["young"]);
    expect(chosen(gpus, whole(1, { constraint: "Cpus == 4 && Memory == 4096" }))).toEqual(["gpu"]);
  });

  test("static slots add up, and a backfill slot does not", () => {
    const slots = [1, 2, 3].map((id) => slotAd(`slot${id}@a`, { SlotType: "Static", Cpus: 2, BackfillSlot: id === 3 }));
    expect(planFor([slots], whole(1)).machines).toMatchObject([{ name: "a", cores: 4 }]);
  });

  test("machines that are off, absent or silent are not taken for empty ones", () => {
    const odd = [{ Offline: true }, { Absent: true }, { LastHeardFrom: NOW - 700 }];
    const plan = planFor([pool[0], ...odd.map((more, index) => machine(`odd${index}`, 8, [], more))], whole(1));
    expect([namesOf(plan.machines), plan.silent, plan.cap.poolCores]).toEqual([["old"], ["odd2"], 16]);
  });

  test("what is broken is not taken for free room", () => {
    const broken = { Cpus: 0, SlotBrokenReason: "Hung process" };
    const [parent] = machine("maimed", 8, [[2, 0]]);
    const maimed = [parent, slotAd("slot1_1@maimed", { ...broken, TotalSlotCpus: 2 })];
    const machines = [pool[1], maimed, machine("dead", 8, [], broken)];
    expect(chosen(machines, whole(1, { cores: 8 }))).toEqual(["young"]);
    expect(chosen(machines, whole(1, { constraint: "Cpus == 6" }))).toEqual(["maimed"]);
    expect(planFor(machines, whole(1))).toMatchObject({ machines: [{ name: "maimed", cores: 6 }], silent: [] });
  });

  test("a machine whose dynamic slots are not listed is not taken for an empty one", () => {
    const [parent] = machine("full", 8, [[8, 36_000]]);
    expect(chosen([[parent], pool[1]], whole(1))).toEqual(["young"]);
  });

  test("a machine that this plan has drained still meets its constraint", () => {
    const goal = whole(1, { constraint: 'State == "Unclaimed"' });
    const drained = machine("a", 8, [], { State: "Drained", ...draining(planFor(pool, goal).options.reason) });
    expect(planFor([drained, ...pool], goal).verdict).toBe("needless");
  });

  test("a rack that counts on someone else's drain says so", () => {
    const rack = [machine("a", 8, [], { Rack: "r1" }), machine("b", 8, [], { Rack: "r1", ...draining("defrag") })];
    expect(describeDrainPlan(planFor(rack, { kind: "group", attribute: "Rack", value: "r1" }), "p")).toMatch(
      /another reason.*: b\./,
    );
  });

  test("a dynamic slot that its parent no longer has costs nothing", () => {
    const plan = planFor([machine("a", 4, [[4, 3600]], { NumDynamicSlots: 0 })], whole(1));
    expect(plan.machines).toMatchObject([{ cores: 4, evictions: [] }]);
  });

  test("only the longest retirement on a machine gives up the vacate time", () => {
    const jobs = [0, 300, 3300, 3600].map((left) => [1, 0, left]);
    const [planned] = planFor([machine("a", 4, jobs, { MachineMaxVacateTime: "=10 * 60" })], whole(1)).machines;
    expect(planned.evictions.map(({ inSeconds }) => inSeconds)).toEqual([0, 300, 3000, 3000]);
    expect(planned).toMatchObject({ freeInSeconds: 3000, freeWithinSeconds: 3600 });
  });

  test("its own earlier drains count towards the goal, and other people's only against the cap", () => {
    const { reason } = planFor(pool, whole(1)).options;
    const busy = [...pool, machine("ours", 8, [], draining(reason)), machine("theirs", 8, [], draining("disks"))];
    expect(planFor(busy, whole(1), { cap: "0" })).toMatchObject({ verdict: "needless", underWay: [{ name: "ours" }] });
    expect(planFor(busy, whole(2))).toMatchObject({ machines: [{ name: "small" }], cap: { drainingCores: 16 } });
    expect(planFor(busy, whole(1), { note: "again" })).toMatchObject({ machines: [{ name: "small" }], underWay: [] });
    expect(summarise(planFor(busy, whole(5)))).toMatch(/has 4 such machines, besides 1 draining .* Ask for 4/);
  });

  test.each([
    [
      whole(1, { cores: 64 }),
      {},
      /Cannot free 1 whole machine of at least 64 cores.* more than 8 cores, 8 GiB or 0 GPUs/,
    ],
    [whole(1, { constraint: "Memroy > 1" }), {}, /Check the constraint: without it, 3 would do/],
    [whole(2), { cap: "50%" }, /The cap is too low. A cap of 10 cores would do/],
  ])("a goal that cannot be met says what would do", (goal, more, words) => {
    expect(summarise(planFor(pool, goal, more))).toMatch(words);
  });

  test.each([
    [whole(0), {}, /one or more/],
    [whole(1, { constraint: "a ==" }), {}, /not a ClassAd expression/],
    [{ kind: "group", attribute: "-x" }, {}, /not an attribute's name/],
    ...["", "-1", "101%", "1.5"].map((cap) => [whole(1), { cap }, /is no cap/]),
  ])("bad input is refused: %j %j", (goal, more, words) => {
    expect(() => planFor(pool, goal, more)).toThrow(words);
  });

  test("the default cap is a tenth of the pool, but holds its largest machine", () => {
    const large = Array.from({ length: 30 }, (_, index) => machine(`n${index}`, 8));
    expect(planFor(large, whole(4), { cap: undefined })).toMatchObject({ limit: "cap", cap: { cores: 24 } });
    expect(planFor(pool, whole(1), { cap: undefined }).cap).toMatchObject({ cores: 8, basis: "largest-machine" });
  });

  test("a plan is outdated once other drains have used up the cap", () => {
    const plan = (machines) => planFor(machines, whole(1), { cap: "9" });
    expect(whyOutdated(plan(pool), plan(pool))).toBeUndefined();
    expect(whyOutdated(plan(pool), plan([...pool, machine("b", 8, [], draining("disks"))]))).toMatch(/pass the cap/);
  });
});

describe("a whole group", () => {
  const rack = (value) => ({ kind: "group", attribute: "Rack", value });
  const pool = [
    machine("a1", 4, [[4, 3600]], { Rack: "A" }),
    machine("a2", 4, [], { Rack: "a", ...draining("disks") }),
    machine("b1", 4, [[1, 3600]], { Rack: 7 }),
    machine("c1", 4, [], { Rack: "C", LastHeardFrom: NOW - 700 }),
    machine("loose", 4),
  ];

  test("one that is named includes what is draining already", () => {
    expect(planFor(pool, rack("a"))).toMatchObject({ machines: [{ name: "a1" }], underWay: [{ name: "a2" }] });
  });

  test("the cheapest is not one that is silent, and one that was begun is finished", () => {
    const plan = planFor(pool, rack());
    expect(plan).toMatchObject({ group: "7", machines: [{ name: "b1" }] });
    const begun = [...pool, machine("a3", 4, [], { Rack: "A", ...draining(plan.options.reason) })];
    expect(chosen(begun, rack())).toEqual(["a1"]);
  });

  test("an unknown value or attribute is named", () => {
    expect(summarise(planFor(pool, rack("Z")))).toContain("No machine is of Rack Z. There are: 7, A, C.");
    expect(summarise(planFor(pool, { kind: "group", attribute: "Rakc" }))).toContain("No machine has Rakc");
  });
});

describe("room for a job", () => {
  const job = (more) =>
    adsOf([{ Owner: "bob", RequestCpus: 4, Requirements: "=TARGET.Cpus >= RequestCpus", ...more }])[0];
  const goal = roomFor("ap#9.0", job());
  const open = { Requirements: true };
  const pool = [
    machine("small", 2, [], open),
    machine("picky", 4, [[1, 60]], { Requirements: '=TARGET.Owner == "alice"' }),
    machine("willing", 4, [[1, 7200]], open),
  ];

  test("the machine must match both ways, resumes, and is not promised", () => {
    const plan = planFor(pool, goal);
    expect(plan).toMatchObject({ machines: [{ name: "willing" }], options: { resume: true } });
    expect(describeDrainPlan(plan, "campus")).toContain("nothing reserves it for this one");
  });

  test("a claimed static slot is judged as it will be", () => {
    const slot = { SlotType: "Static", State: "Claimed", Cpus: 4, Requirements: '=State == "Unclaimed"' };
    expect(chosen([[slotAd("slot1@static", slot)]], goal)).toEqual(["static"]);
  });

  test("nothing is drained if there is room, if room is being made, or if none would do", () => {
    expect(summarise(planFor([...pool, machine("free", 4, [], open)], goal))).toMatch(/room for it now, on free/);
    const begun = machine("begun", 4, [[1, 60]], draining(planFor(pool, goal).options.reason));
    expect(planFor([...pool, begun], goal)).toMatchObject({ verdict: "needless", underWay: [{ name: "begun" }] });
    expect(summarise(planFor(pool.slice(0, 2), goal))).toMatch(/No machine would match it even when empty/);
  });

  test("a job that no one slot would start is refused", () => {
    expect(() => roomFor("1.0", job({ JobUniverse: 11 }))).toThrow(/parallel job/);
    expect(() => roomFor("1.0", job({ JobUniverse: 7 }))).toThrow(/access point/);
  });

  const queued = (JobStatus) => [{ ClusterId: 9, ProcId: 0, JobStatus, Requirements: true }];
  test.each([
    [queued(1), queued(1), /Several schedds .* ap1#9.0, ap2#9.0/],
    [queued(1), "Failed to connect", /Name the job as SCHEDD#9.0/],
    [queued(5), [], /ap1#9.0 is held/],
    [[], [], /not in the queue/],
  ])("an id is never guessed at", async (first, second, words) => {
    const schedds = [{ Name: "ap1" }, { Name: "ap2" }];
    const { source } = scriptedPool((command) =>
      /ap1/.test(command) ? first : /ap2/.test(command) ? second : schedds,
    );
    await expect(roomForQueued(source, "9")).rejects.toThrow(words);
  });
});
