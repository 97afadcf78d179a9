import { readAds } from "../../../../../server/src/classad/ad-reader";
import { fleetSchema } from "../../../../../server/src/pools/settings/vm";
import { joinGuests } from "../../../../../server/src/provision/vm/join";

export const NOW = 1_800_000_000;
export const HOUR = 3600;

/** A guest of these offers jobs 4 cores and 7744 MiB. */
export function settingsOf(changes = {}) {
  const entry = { name: "f", account: "vms", vmPool: "guests", image: "/g.qcow2", cores: 4, memoryMiB: 8192 };
  return fleetSchema.parse({ ...entry, caps: { guests: 10, waiting: 5 }, ...changes });
}

export function vmJob(cluster, state, changes = {}) {
  const run = state === "waiting" || state === "held" ? {} : { startedAt: NOW - 60, awakeSince: NOW - 60, host: "pc" };
  const job = { id: `${cluster}.0`, name: `f-${cluster}`, state, since: NOW - 60, cores: 4, memoryMiB: 8192 };
  return { ...job, tokenExpires: NOW + 20 * HOUR, heldByHand: false, ...run, ...changes };
}

/** It has run for longer than a guest may take to join. */
export const overdue = (cluster, changes = {}) =>
  vmJob(cluster, "running", { startedAt: NOW - HOUR, awakeSince: NOW - HOUR, ...changes });

export function slotOf({ name: guest }, changes = {}) {
  const machine = changes.machine ?? `${guest}-boot`;
  const slot = { name: `slot1@${machine}`, guest, machine, identity: "guest@vms.test", heardAt: NOW, hasWorked: false };
  return {
    ...slot,
    type: "Partitionable",
    state: "Unclaimed",
    activity: "Idle",
    cores: 4,
    memoryMiB: 7744,
    ...changes,
  };
}

export const busySlotOf = (job, changes = {}) =>
  slotOf(job, { type: "Dynamic", state: "Claimed", hasWorked: true, payload: { id: "7.0" }, ...changes });

export function idleJobs(count, cores = 1, memoryMiB = 1024, changes = {}) {
  return { schedd: "ap", submitter: "alice", example: "7.0", passedOver: false, count, cores, memoryMiB, ...changes };
}

export function worldOf({ settings: changes, ...given } = {}) {
  const blank = { now: NOW, jobs: [], slots: [], heardSince: 0, requests: [], waiting: [], partial: false };
  const seen = { ...blank, ...given, settings: settingsOf(changes) };
  return { ...seen, ...joinGuests(seen) };
}

/** Each value is a ClassAd expression. */
export function adOf(attributes) {
  const lines = Object.entries(attributes).map(([name, value]) => `${name} = ${value}`);
  return readAds(lines.join("\n"))[0];
}
