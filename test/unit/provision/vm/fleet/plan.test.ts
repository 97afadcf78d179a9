import { expect, test } from "vitest";
import { planFleet } from "../../../../../server/src/provision/vm/plan";
import { busySlotOf, HOUR, idleJobs, NOW, overdue, settingsOf, slotOf, vmJob, worldOf } from "./world";

const planned = (given) => planFleet(worldOf(given));
const sizes = ({ batches }) => batches.map(({ count }) => count);
const removed = ({ removals }) => removals.map(({ job, kind }) => `${job.id} ${kind}`);
const codes = ({ notes }) => notes.map(({ code }) => code);
const request = (id, owed) => ({ id, vm: settingsOf(), count: owed, owed });

test.each([
  [3, [idleJobs(9)]],
  [2, [idleJobs(4, 1, 3000)]],
  [2, [idleJobs(2, 1), idleJobs(2, 3)]],
  [25_000, [idleJobs(100_000)]],
  [0, [idleJobs(5, 1, 1024, { obstacle: "No." })]],
])("jobs are packed into %i guests", (wanted, waiting) => {
  expect(planned({ waiting }).wanted).toBe(wanted);
});

test("free room and guests on their way are taken off, and a suspended guest is not", () => {
  const jobs = [overdue(1), vmJob(2, "running"), vmJob(3, "waiting"), vmJob(4, "suspended")];
  const plan = planned({ jobs, slots: [slotOf(jobs[0], { cores: 2 })], waiting: [idleJobs(2 + 4 + 4 + 1)] });
  expect([sizes(plan), removed(plan)]).toEqual([[1], []]);
});

test.each([
  ["the cap of 5 waiting VM jobs", [5], {}],
  [
    "the cap of 2 guests",
    [1],
    { settings: { caps: { guests: 2 } }, jobs: [vmJob(1, "suspended"), vmJob(2, "leaving")] },
  ],
  ["the back-off", [], { backOffUntil: NOW + 1 }],
  ["tokenHours, which must exceed joinMinutes", [], { settings: { tokenHours: 0.25 } }],
])("the limit that applied is named: %s", (limit, counts, given) => {
  const plan = planned({ waiting: [idleJobs(100)], ...given });
  expect([plan.limit, sizes(plan), codes(plan)]).toEqual([limit, counts, ["at-cap"]]);
});

test("requests are fed first, oldest first, and their guests serve the waiting jobs", () => {
  const plan = planned({ requests: [request("a", 2), request("b", 5000)], waiting: [idleJobs(40)] });
  expect(plan.batches.map(({ request, count }) => [request.id, count])).toEqual([
    ["a", 2],
    ["b", 3],
  ]);
  expect(plan.wanted).toBe(0);
});

test("a waiting job whose token nears expiry is replaced", () => {
  const plan = planned({ jobs: [vmJob(1, "waiting", { tokenExpires: NOW + HOUR })], waiting: [idleJobs(1)] });
  expect([removed(plan), sizes(plan)]).toEqual([["1.0 expiring"], [1]]);
});

test("waiting jobs that nothing needs are withdrawn, youngest first, but not a request's, nor on half a picture", () => {
  const jobs = [vmJob(1, "waiting"), vmJob(2, "waiting", { since: NOW }), vmJob(3, "waiting", { request: "a" })];
  expect(removed(planned({ jobs, waiting: [idleJobs(5)] }))).toEqual(["2.0 surplus"]);
  expect(removed(planned({ jobs, partial: true }))).toEqual([]);
});

test("a lowered cap takes waiting jobs, and no running one", () => {
  const jobs = [vmJob(1, "running"), vmJob(2, "waiting", { request: "a" })];
  expect(removed(planned({ jobs, settings: { caps: { guests: 0 } } }))).toEqual(["2.0 surplus"]);
});

test("a held job has failed, unless somebody held it", () => {
  const jobs = [
    vmJob(1, "held", { holdReason: "No seed." }),
    vmJob(2, "held", { heldByHand: true, holdReason: "Mine." }),
  ];
  const plan = planned({ jobs });
  expect([removed(plan), codes(plan)]).toEqual([["1.0 failed"], ["held", "held"]]);
});

test("a guest that never joined is reported and removed, and replaced only once that counts", () => {
  const plan = planned({ jobs: [overdue(1)], waiting: [idleJobs(1)] });
  expect([removed(plan), codes(plan), sizes(plan)]).toEqual([["1.0 failed"], ["never-joined"], []]);
  expect(removed(planned({ jobs: [overdue(1)], partial: true }))).toEqual([]);
});

test("a guest that never joined holds up no batch if a later one did join", () => {
  const jobs = [overdue(1), vmJob(2, "running", { seen: "worked" })];
  const plan = planned({ jobs, slots: [busySlotOf(jobs[1])], waiting: [idleJobs(1)] });
  expect([removed(plan), sizes(plan)]).toEqual([["1.0 failed"], [1]]);
});

test("a silent guest goes only when it can neither return nor has a payload", () => {
  const jobs = [1, 2, 3].map((id) => overdue(id, { seen: "worked", tokenExpires: id === 1 ? NOW + HOUR : NOW }));
  expect(removed(planned({ jobs, flocked: [{ id: "7.0", machine: "f-2-boot" }] }))).toEqual(["3.0 expiring"]);
});

test("what is new about a guest is recorded, once", () => {
  const jobs = [overdue(1), overdue(2, { seen: "joined" }), overdue(3, { seen: "worked" })];
  const { sightings } = planned({ jobs, slots: [slotOf(jobs[0]), busySlotOf(jobs[1]), slotOf(jobs[2])] });
  expect(sightings.map(({ job, seen }) => [job.id, seen])).toEqual([
    ["1.0", "joined"],
    ["2.0", "worked"],
  ]);
});

test("jobs that were passed over get one guest at a time, and hold up no newer job", () => {
  const old = idleJobs(100, 1, 1024, { passedOver: true });
  const wanted = (given) => planned({ waiting: [old], trialAt: NOW, ...given }).wanted;
  expect(wanted({ trialAt: NOW + 1 })).toBe(0);
  expect(wanted({})).toBe(1);
  expect(wanted({ jobs: [vmJob(1, "running")] })).toBe(0);
  expect(wanted({ trialAt: NOW + 1, waiting: [old, idleJobs(8)] })).toBe(2);
});

test("a bad image stops the launches, and says why", () => {
  const plan = planned({ waiting: [idleJobs(1)], badImage: "It is cut short." });
  expect([sizes(plan), codes(plan)]).toEqual([[], ["bad-image"]]);
});

test("a silent guest stays while a schedd has a job in it, though its token has expired and its last ad is idle", () => {
  const job = overdue(1, { tokenExpires: NOW - 60 });
  const given = { jobs: [job], slots: [slotOf(job, { heardAt: NOW - 700 })] };
  expect(removed(planned(given))).toEqual(["1.0 expiring"]);
  expect(removed(planned({ ...given, flocked: [{ id: "7.0", machine: "f-1-boot" }] }))).toEqual([]);
});
