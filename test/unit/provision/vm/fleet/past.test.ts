import { expect, test } from "vitest";
import { removalReason } from "../../../../../server/src/provision/removal-reason";
import { judgePast } from "../../../../../server/src/provision/vm/past";
import { adOf, HOUR, NOW, settingsOf, slotOf, vmJob, worldOf } from "./world";

function ended(cluster, { ran = 20, ago = 10, marks = [], ...more } = {}) {
  const start = NOW - ago - ran;
  const times = { JobCurrentStartDate: start, EnteredCurrentStatus: NOW - ago, PoolkeeperTokenExpires: NOW + HOUR };
  const seen = Object.fromEntries(marks.map((mark) => [`Poolkeeper${mark}`, start]));
  return adOf({
    ClusterId: cluster,
    ProcId: 0,
    JobStatus: 4,
    ExitCode: 0,
    NumJobStarts: 1,
    ...times,
    ...seen,
    ...more,
  });
}

const removed = (kind) => ({
  JobStatus: 3,
  RemoveReason: `"${removalReason("Why.", kind === "failed")} (by user vms)"`,
});
const judged = (ads, present = []) => judgePast(settingsOf(), ads, present, NOW);

test.each([
  [/^Why\.$/, removed("failed")],
  [/powered off within 10 min/, {}],
  [/can reach the VM pool's collector/, { ran: 1100 }],
  [/token had expired/, { PoolkeeperTokenExpires: NOW - 100 }],
  [/no QEMU/, { ExitCode: 65 }],
])("a failure is known by its cause: %s", (cause, more) => {
  expect(judged([ended(1, more)]).failures.map((each) => each.cause)).toEqual([expect.stringMatching(cause)]);
});

test.each([
  ["was seen to join", { marks: ["Joined"] }],
  ["ran for longer than one that has not joined would", { ran: 2 * HOUR }],
  ["was withdrawn", removed("surplus")],
  ["an admin removed", { JobStatus: 3, RemoveReason: '"via condor_rm"' }],
])("a guest that %s has not failed", (_, more) => {
  expect(judged([ended(1, more)]).failures).toEqual([]);
});

test("two failed submissions bring a back-off, which a guest that joins later ends", () => {
  const failures = [ended(1, { ago: 50 }), ended(2, { ago: 30 })];
  expect(judged([failures[0], ended(1, { ProcId: 1 })]).wait).toBeUndefined();
  expect(judged(failures).wait.until).toBe(NOW + 30);
  const joined = (startedAt) => {
    const job = vmJob(3, "running", { startedAt });
    return worldOf({ jobs: [job], slots: [slotOf(job)] }).guests;
  };
  expect([judged(failures, joined(NOW - 5)).wait, judged(failures, joined(NOW - HOUR)).wait.until]).toEqual([
    undefined,
    NOW + 30,
  ]);
});

test("a few bad hosts bring no back-off while other guests join", () => {
  const late = [1, 2, 3].map((cluster) => ended(cluster, { ran: 900, ...removed("failed") }));
  const job = vmJob(9, "running", { startedAt: NOW - 100 });
  const { failures, wait } = judged(late, worldOf({ jobs: [job], slots: [slotOf(job)] }).guests);
  expect([failures.length, wait]).toEqual([3, undefined]);
});

test("jobs are passed over after two unused submissions, for ever longer, until a guest gets work", () => {
  const unused = (cluster, more) =>
    ended(cluster, { ran: 700, ago: 5000 - 1000 * cluster, marks: ["Joined"], ...more });
  const after = (...ads) => judged(ads).passedOver;
  expect(after(unused(1))).toBeUndefined();
  expect(after(unused(1), unused(2))).toEqual({ before: NOW - 4700, trialAt: NOW - 3000 + 2400 });
  expect(after(unused(1), unused(2), unused(3)).trialAt).toBe(NOW - 2000 + 4800);
  expect(after(unused(1), unused(2), unused(3, { marks: ["Worked"] }))).toBeUndefined();
  expect(after(unused(1), unused(2, { PoolkeeperRequest: '"a"' }))).toBeUndefined();
});
