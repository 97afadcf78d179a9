import fc from "fast-check";
import { expect, test } from "vitest";
import { planPilots } from "../../../../../server/src/provision/slurm/plan";
import { Dice } from "../../../../support/dice.mjs";
import { holds } from "../../../../support/properties";
import { Simulation } from "./simulation";
import { job, machine, onNodes, size } from "./world";

const MARGINS = { idleMinutes: 3, waitMinutes: 8, features: { fast: "Fast" } };
const coresOf = (pilots) => pilots.reduce((sum, { cores }) => sum + cores, 0);

function someMachine(dice, crowded) {
  const [cores, gpus] = [dice.pick([2, 4, 8, 16]), dice.pick([0, 0, 2])];
  const free = crowded ? dice.below(cores + 1) : cores;
  const features = dice.oneIn(3) ? ["fast"] : [];
  const [total, rack] = [size(cores, cores * 1024, gpus), dice.pick(["a", "b"])];
  return machine(cores, free, { total, free: size(free, free * 1024, gpus), features, rack });
}

function someJob(dice, id) {
  const tasks = 2 + dice.below(10);
  const demand = {
    ...dice.pick([{}, {}, onNodes(2), onNodes(3), { tasks, maxNodes: tasks }]),
    cpusPerTask: dice.pick([1, 1, 2, 4]),
    memory: { per: "cpu", MiB: dice.pick([100, 512, 1024]) },
    gpus: { perNode: dice.oneIn(8) ? 1 : 0, perTask: 0, perJob: 0 },
    constraint: dice.oneIn(8) ? "fast" : "",
    exclusive: dice.oneIn(8),
  };
  return job(id, demand, { minutes: 1 + dice.below(6), arrives: dice.pick([0, 0, dice.below(20)]) });
}

/** In a crowded pool, others hold some of each machine for good. */
function forEachSite({ crowded }, check, runs = 25) {
  const simulate = (seed) => {
    const dice = new Dice(seed);
    const settings = { ...MARGINS, caps: { pilots: 1 + dice.below(12), cores: 2 + dice.below(48) } };
    const machines = [someMachine(dice, crowded), ...dice.upTo(4, () => someMachine(dice, crowded))];
    const jobs = dice.upTo(12, (_, index) => someJob(dice, index + 1));
    check(new Simulation({ settings, machines, jobs }, dice));
  };
  holds(fc.noShrink(fc.noBias(fc.nat())), simulate, runs);
}

const rounds = (site, count) => Array.from({ length: count }, () => site.round());

test("every round keeps the rules", () => {
  forEachSite({ crowded: true }, (site) => {
    for (const { seen, plan } of rounds(site, 50)) {
      const launched = plan.launches.flatMap(({ pilots }) => pilots);
      expect(seen.pilots.length + launched.length).toBeLessThanOrEqual(seen.settings.caps.pilots);
      expect(coresOf([...seen.pilots, ...launched])).toBeLessThanOrEqual(seen.settings.caps.cores);

      const busy = seen.jobs.flatMap(({ nodes }) => nodes);
      expect(plan.retirements.filter(({ node }) => busy.includes(node))).toEqual([]);
      for (const { id } of plan.withdrawals) expect(seen.pilots.find((each) => each.id === id).state).toBe("queued");

      const waiting = seen.jobs.filter(({ state }) => state === "PENDING").map(({ id }) => id);
      expect(plan.verdicts.map(({ job }) => job).sort()).toEqual(waiting.sort());

      for (const pilot of launched) {
        const holdsIt = ({ total }) => ["cores", "memoryMiB", "gpus"].every((key) => pilot[key] <= total[key]);
        expect(seen.capacity.some(holdsIt), "it fits some machine").toBe(true);
        if (!pilot.gang) continue;
        const old = plan.verdicts.find(({ job }) => job === pilot.gang.job).pilots;
        const fresh = launched.filter(({ gang }) => gang?.job === pilot.gang.job);
        expect(old.length + fresh.length, "a gang is whole").toBe(pilot.gang.size);
      }
    }
  });
});

test("a controller that starts again at once neither repeats nor undoes the first launch", () => {
  const check = (site) => {
    const first = planPilots(site.observe());
    site.carryOut(first);
    const { launches, withdrawals } = planPilots(site.observe());
    const served = first.launches.flatMap(({ jobs }) => jobs);
    expect(launches.flatMap(({ jobs }) => jobs).filter((id) => served.includes(id))).toEqual([]);
    expect(withdrawals).toEqual([]);
  };
  forEachSite({ crowded: true }, check, 400);
});

test("every job that the pool and the caps allow is run, and the pool gets everything back", () => {
  forEachSite({ crowded: false }, (site) => {
    const { plan } = rounds(site, 300).at(-1);
    expect(site.pilots).toEqual([]);
    for (const { outcome, reason } of plan.verdicts) expect(`${outcome} ${reason}`).toMatch(/^never|alone is over/);
  });
});

test("whatever waits in vain, a job that fits the free slots is run", () => {
  forEachSite({ crowded: true }, (site) => {
    site.machines.push(machine(1));
    site.waiting.push(job(99, {}, { minutes: 1, submittedAt: site.now + 120 }));
    rounds(site, 150);
    expect(site.waiting.map(({ id }) => id)).not.toContain("99");
  });
});

test("a steady flow of small jobs does not keep a big one from the caps", () => {
  const settings = { ...MARGINS, acceptHours: 0.5, caps: { pilots: 8, cores: 8 } };
  const flow = Array.from({ length: 120 }, (_, arrives) => job(arrives + 2, {}, { minutes: 7, arrives }));
  const jobs = [job(1, { cpusPerTask: 8 }, { minutes: 1, arrives: 10 }), ...flow];
  const site = new Simulation({ settings, machines: [machine(16), machine(16)], jobs }, new Dice(1));
  rounds(site, 70);
  expect(site.waiting.map(({ id }) => id)).not.toContain("1");
});

test("once the queue is emptied, everything is given back within the idle margin", () => {
  forEachSite({ crowded: true }, (site) => {
    rounds(site, site.dice.below(25));
    Object.assign(site, { waiting: [], runs: [] });
    rounds(site, MARGINS.idleMinutes + 2);
    expect(site.pilots).toEqual([]);
  });
});

test.each([
  ["a job that Slurm never starts", job(1, {}, { barred: true }), 1, 8],
  ["a gang that Slurm never starts", job(1, onNodes(2, 2), { barred: true }), 2, 8],
  ["a gang that the pool never completes", job(1, onNodes(2, 8)), 2, 12],
])("%s has ever rarer tries", (_, hopeless, pilotsEach, mostTries) => {
  const settings = { ...MARGINS, caps: { pilots: 8, cores: 64 } };
  const site = new Simulation({ settings, machines: [machine(8), machine(8, 2)], jobs: [hopeless] }, new Dice(1));
  rounds(site, 720);
  expect(site.launched.length / pilotsEach).toBeGreaterThan(2);
  expect(site.launched.length / pilotsEach).toBeLessThanOrEqual(mostTries);
});
