/** Both pools, a minute at a time, under the real join, history and plan. */
import { expect } from "vitest";
import { removalReason } from "../../../../../server/src/provision/removal-reason";
import { slotMemoryMiB } from "../../../../../server/src/provision/vm/guest/config";
import { judgePast } from "../../../../../server/src/provision/vm/past";
import { planFleet } from "../../../../../server/src/provision/vm/plan";
import { adOf, busySlotOf, HOUR, idleJobs, NOW, settingsOf, slotOf, worldOf } from "./world";

const MINUTE = 60;
const total = (items, what) => items.reduce((sum, item) => sum + item[what], 0);

export class Simulation {
  now = NOW;
  heardSince = 0;
  vms = [];
  history = [];
  submitted = 0;
  clusters = 0;

  /** The site has `settings`, `hosts`, `payloads` and `owed`, and may be `rough`, `broken` or `unmatched`. */
  constructor(site, dice) {
    Object.assign(this, site, { dice, changes: site.settings, settings: settingsOf(site.settings) });
  }

  run(minutes) {
    for (let minute = 0; minute < minutes; minute++) {
      this.now += MINUTE;
      if (this.rough) this.upset();
      for (const vm of this.vms) this.advance(vm);
      this.carryOut((this.plan = planFleet(this.look())));
      const { caps } = this.settings;
      expect(this.vms.length).toBeLessThanOrEqual(caps.guests);
      expect(this.vms.filter(({ state }) => state === "waiting").length).toBeLessThanOrEqual(caps.waiting);
    }
  }

  inside = (vm) => this.payloads.filter((payload) => payload.vm === vm);

  roomIn(vm) {
    const used = this.inside(vm);
    return {
      cores: vm.cores - total(used, "cores"),
      memoryMiB: slotMemoryMiB(vm.memoryMiB) - total(used, "memoryMiB"),
    };
  }

  upset() {
    const { dice } = this;
    if (dice.oneIn(30)) this.heardSince = this.now;
    for (const vm of this.vms.filter(({ state }) => state !== "waiting")) {
      if (this.heardSince === this.now || dice.oneIn(10)) vm.unheard = dice.oneIn(2);
      if (dice.oneIn(20)) vm.state = vm.state === "running" ? "suspended" : "running";
      if (!dice.oneIn(40)) continue;
      for (const payload of this.inside(vm)) payload.vm = undefined;
      Object.assign(vm, { state: "waiting", since: this.now, seen: undefined, hasWorked: false });
    }
  }

  advance(vm) {
    const { now, dice } = this;
    if (vm.state === "suspended") vm.awakeSince += MINUTE;
    if (vm.state === "waiting" && this.vms.filter(({ state }) => state !== "waiting").length < this.hosts) {
      const joinsAt = this.broken || (this.rough && dice.oneIn(6)) ? Infinity : now + dice.below(4) * MINUTE;
      Object.assign(vm, {
        state: "running",
        startedAt: now,
        awakeSince: now,
        joinsAt,
        usedAt: joinsAt,
        unheard: false,
      });
    }
    if (vm.state !== "running" || now < vm.joinsAt) return;
    this.payloads = this.payloads.filter((payload) => payload.vm !== vm || --payload.minutes > 0);
    for (const payload of this.unmatched ? [] : this.payloads.filter((each) => !each.vm)) {
      const { cores, memoryMiB } = this.roomIn(vm);
      if (payload.cores <= cores && payload.memoryMiB <= memoryMiB) payload.vm = vm;
    }
    if (this.inside(vm).length > 0) Object.assign(vm, { usedAt: now, hasWorked: true });
    if (now - vm.usedAt >= this.settings.idleMinutes * MINUTE) this.end(vm, { JobStatus: 4, ExitCode: 0 });
  }

  end(vm, how) {
    this.vms = this.vms.filter((each) => each !== vm);
    const [ClusterId, ProcId] = vm.id.split(".");
    const { startedAt = 0, seen, request } = vm;
    const mark = seen && { [seen === "worked" ? "PoolkeeperWorked" : "PoolkeeperJoined"]: startedAt };
    const times = { JobCurrentStartDate: startedAt, EnteredCurrentStatus: this.now };
    this.history.push(
      adOf({ ClusterId, ProcId, ...times, ...mark, ...(request && { PoolkeeperRequest: '"a"' }), ...how }),
    );
  }

  look() {
    const { now, heardSince, settings, owed } = this;
    const heard = this.vms.filter((vm) => vm.state !== "waiting" && now >= vm.joinsAt && !vm.unheard);
    const slots = heard.flatMap((vm) => [
      slotOf(vm, { ...this.roomIn(vm), heardAt: now, hasWorked: vm.hasWorked }),
      ...this.inside(vm).map(() => busySlotOf(vm, { heardAt: now })),
    ]);
    const flocked = this.payloads.flatMap(({ vm }) => (vm ? { id: "7.0", machine: `${vm.name}-boot` } : []));
    const world = worldOf({ settings: this.changes, now, heardSince, jobs: this.vms, slots, flocked });
    const { wait, passedOver } = judgePast(settings, this.history, world.guests, now);
    const idle = this.payloads.filter(({ vm }) => !vm);
    return {
      ...world,
      requests: owed > 0 ? [{ id: "a", vm: settings, count: owed, owed }] : [],
      waiting: idle.map(({ cores, memoryMiB }) =>
        idleJobs(1, cores, memoryMiB, { passedOver: passedOver !== undefined }),
      ),
      partial: now < heardSince + settings.joinMinutes * MINUTE,
      backOffUntil: wait?.until,
      trialAt: passedOver?.trialAt,
    };
  }

  carryOut({ sightings, removals, batches }) {
    const { cores, memoryMiB, tokenHours } = this.settings;
    for (const { job, seen } of sightings) job.seen = seen;
    for (const { job, ...why } of removals) {
      expect(this.inside(job)).toEqual([]);
      if (job.request) this.owed++;
      this.end(job, { JobStatus: 3, RemoveReason: JSON.stringify(removalReason(why.reason, why.kind === "failed")) });
    }
    for (const { count, request } of batches) {
      this.clusters++;
      if (request) this.owed -= count;
      for (let proc = 0; proc < count; proc++) {
        const names = { id: `${this.clusters}.${proc}`, name: `f-${++this.submitted}`, request: request?.id };
        const times = { since: this.now, tokenExpires: this.now + tokenHours * HOUR };
        this.vms.push({ ...names, ...times, state: "waiting", cores, memoryMiB });
      }
    }
  }
}
