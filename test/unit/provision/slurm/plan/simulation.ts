/** A small Slurm and a small pool that carry out the plan, a minute at a time. They share no code with it. */
import { planPilots } from "../../../../../server/src/provision/slurm/plan";
import { nodeOf, NOW, size, world } from "./world";

const RESOURCES = ["cores", "memoryMiB", "gpus"];
const less = (room, parts) =>
  Object.fromEntries(RESOURCES.map((key) => [key, parts.reduce((left, part) => left - part[key], room[key])]));
const within = (part, room) => RESOURCES.every((key) => part[key] <= room[key]);
const carved = (pilot) => ({ ...pilot, memoryMiB: Math.ceil(pilot.memoryMiB / 128) * 128 });

export class Simulation {
  now = NOW;
  pilots = [];
  ended = [];
  runs = [];
  /** Every pilot that was ever launched. */
  launched = [];

  /** A job has `minutes` of work and `arrives` after so many. Slurm never starts one that is `barred`. */
  constructor({ settings, machines, jobs }, dice) {
    Object.assign(this, { settings, machines, dice });
    this.waiting = jobs.map((job) => {
      const submittedAt = NOW + 60 * (job.arrives ?? 0);
      return { ...job, submittedAt, eligibleAt: submittedAt };
    });
  }

  round() {
    const seen = this.observe();
    const plan = planPilots(seen);
    this.carryOut(plan);
    this.now += 60;
    this.movePilots();
    this.schedule();
    return { seen, plan };
  }

  observe() {
    const running = this.runs.map(({ job, parts }) => ({ ...job, state: "RUNNING", nodes: [...parts.keys()] }));
    const nodes = this.pilots.filter(({ registered }) => registered).map((pilot) => this.nodeOf(pilot));
    const capacity = this.machines.map((machine) => ({ ...machine, free: this.freeOn(machine) }));
    const [pilots, ended] = [this.pilots.map((pilot) => ({ ...pilot })), [...this.ended]];
    const jobs = [...this.arrived(), ...running];
    return world({ now: this.now, settings: this.settings, jobs, nodes, pilots, ended, capacity });
  }

  carryOut({ launches, retirements, withdrawals }) {
    for (const { node } of retirements) this.pilots.find((pilot) => pilot.node === node).draining = true;
    for (const { id } of withdrawals) this.end(this.pilots.find((pilot) => pilot.id === id));
    for (const request of launches.flatMap(({ pilots }) => pilots)) {
      const cluster = this.launched.push(request);
      this.pilots.push({
        ...request,
        id: `${cluster}.0`,
        node: `g-${cluster}x0`,
        state: "queued",
        submittedAt: this.now,
      });
    }
  }

  movePilots() {
    for (const pilot of [...this.pilots]) {
      if (this.now - pilot.startedAt >= this.settings.acceptHours * 3600) pilot.draining = true;
      if (this.partsOn(pilot).length > 0) pilot.lastBusy = this.now;
      else if (pilot.draining) this.end(pilot);
      if (pilot.state === "running") pilot.registered = true;
      else if (!this.dice.oneIn(4)) this.match(pilot);
    }
  }

  /** HTCondor takes any machine that fits, whatever the plan had in mind. */
  match(pilot) {
    const suits = (machine) =>
      within(carved(pilot), this.freeOn(machine)) && pilot.features.every((name) => machine.features.includes(name));
    const host = this.dice.pick(this.machines.filter(suits));
    if (host) Object.assign(pilot, { host, state: "running", startedAt: this.now, lastBusy: this.now });
  }

  schedule() {
    this.runs = this.runs.filter(({ until }) => until > this.now);
    for (const job of this.arrived().filter(({ barred }) => !barred)) {
      const parts = this.allocate(job.demand);
      if (!parts) continue;
      this.runs.push({ job, parts, until: this.now + 60 * job.minutes });
      this.waiting = this.waiting.filter((each) => each !== job);
    }
  }

  /** Puts as many tasks as fit on the roomiest nodes. */
  allocate({ minNodes, maxNodes, tasks, cpusPerTask, memory, gpus, constraint, exclusive }) {
    const part = (count) => size(count * cpusPerTask, count * cpusPerTask * memory.MiB, gpus.perNode);
    const offers = this.pilots
      .filter((pilot) => pilot.registered && !pilot.draining && (!constraint || pilot.features.includes(constraint)))
      .filter((pilot) => !exclusive || this.partsOn(pilot).length === 0)
      .map((pilot) => {
        let most = tasks;
        while (most > 0 && !within(part(most), less(pilot, this.partsOn(pilot)))) most--;
        return { pilot, most };
      })
      .filter(({ most }) => most > 0)
      .sort((a, b) => b.most - a.most);
    const parts = new Map();
    let left = tasks;
    for (const { pilot, most } of offers.slice(0, maxNodes)) {
      const count = Math.min(most, left - Math.max(0, minNodes - parts.size - 1));
      if (count > 0) parts.set(pilot.node, exclusive ? pilot : part(count));
      left -= count;
    }
    return left === 0 && parts.size >= minNodes ? parts : undefined;
  }

  end(pilot) {
    this.pilots = this.pilots.filter((each) => each !== pilot);
    this.ended.push({ ...pilot, endedAt: this.now });
  }

  nodeOf(pilot) {
    const used = less(pilot, [less(pilot, this.partsOn(pilot))]);
    const states = [used.cores > 0 ? "MIXED" : "IDLE", ...(pilot.draining ? ["DRAIN"] : [])];
    const allocated = { allocatedCpus: used.cores, allocatedMemoryMiB: used.memoryMiB, allocatedGpus: used.gpus };
    return nodeOf(pilot, { states, ...allocated, lastBusy: pilot.lastBusy });
  }

  arrived = () => this.waiting.filter(({ submittedAt }) => submittedAt <= this.now);
  partsOn = ({ node }) => this.runs.flatMap(({ parts }) => parts.get(node) ?? []);
  freeOn = (machine) => less(machine.free, this.pilots.filter(({ host }) => host === machine).map(carved));
}
