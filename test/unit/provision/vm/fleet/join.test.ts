import { expect, test } from "vitest";
import { toFleetJob } from "../../../../../server/src/provision/vm/fleet-job";
import { summarise } from "../../../../../server/src/provision/vm/join";
import { adOf, busySlotOf, HOUR, idleJobs, NOW, overdue, slotOf, vmJob, worldOf } from "./world";

const job = overdue(1);
const judged = (slots, rest = {}) => worldOf({ jobs: [job], slots, ...rest });

test("a VM job is tied to its slots, its payloads and the room that is left", () => {
  const world = judged([slotOf(job, { cores: 3, memoryMiB: 6000 }), busySlotOf(job)], { waiting: [idleJobs(2)] });
  expect(world.guests).toMatchObject([
    { standing: "busy", payloads: [{ id: "7.0" }], free: { cores: 3, memoryMiB: 6000 } },
  ]);
  expect(summarise(world)).toBe("2 flocking jobs waiting, 1 VM job: 1 busy.");
});

test.each([
  ["of an earlier boot", { heardAt: job.startedAt - 1 }],
  ["on a machine of another name", { machine: "f-10-boot" }],
  ["that no guest's token sent", { identity: "alice@vms.test" }],
  ["that nobody vouches for", { identity: undefined }],
])("a slot %s does not count", (_, changes) => {
  const { guests, strays } = judged([busySlotOf(job, changes)]);
  expect([guests[0].standing, guests[0].payloads, strays.length]).toEqual(["missing", [], 1]);
});

test("the slots of a destroyed guest belong to nobody, whether its job has left or waits again", () => {
  for (const jobs of [[], [vmJob(1, "waiting")], [vmJob(1, "leaving")]]) {
    expect(worldOf({ jobs, slots: [busySlotOf(job)] }).strays).toHaveLength(1);
  }
});

test("of two boots that both speak, the later one counts", () => {
  const { guests, strays } = judged([slotOf(job, { machine: "f-1-old", heardAt: NOW - 9 }), slotOf(job)]);
  expect([guests[0].slots[0].machine, strays[0].machine]).toEqual(["f-1-boot", "f-1-old"]);
});

test("a slot offers no more than its job has, and nothing once its token has expired", () => {
  expect(judged([slotOf(job, { cores: 999, memoryMiB: 1e9 })]).guests[0].free).toEqual({ cores: 4, memoryMiB: 8192 });
  expect(judged([slotOf(job)], { jobs: [{ ...job, tokenExpires: NOW }] }).guests[0].free.cores).toBe(0);
});

test.each([
  ["booting", "the collector has only just started", { heardSince: NOW - 60 }],
  ["booting", "its files are still on their way", { jobs: [overdue(1, { awakeSince: undefined })] }],
  ["suspended", "the desktop's owner is back", { jobs: [overdue(1, { state: "suspended" })] }],
  ["silent", "an earlier round saw it", { jobs: [overdue(1, { seen: "joined" })] }],
  ["silent", "a schedd has a job in it", { flocked: [{ id: "7.0", machine: "f-1-boot" }] }],
  ["silent", "its ad is old", { slots: [slotOf(job, { heardAt: NOW - 700 })] }],
])("a guest with no fresh slot is %s if %s", (standing, _, rest) => {
  expect(judged([], rest).guests[0].standing).toBe(standing);
});

test("a guest that never joined is told from one whose token had expired", () => {
  expect(judged([]).guests[0].problem).toMatch(/can reach the VM pool's collector/);
  expect(judged([], { jobs: [overdue(1, { tokenExpires: NOW - HOUR })] }).guests[0].problem).toMatch(
    /token had expired/,
  );
});

test("a mark speaks only of its own run, and suspension stops the clock", () => {
  const ad = { ClusterId: 1, ProcId: 0, JobStatus: 2, PoolkeeperJoined: 200, PoolkeeperWorked: 100 };
  const read = (start) => toFleetJob(adOf({ ...ad, JobCurrentStartDate: start, CumulativeSuspensionTime: 50 }));
  expect([100, 200, 300].map((start) => read(start).seen)).toEqual(["worked", "joined", undefined]);
  expect(read(300).awakeSince).toBe(350);
});
