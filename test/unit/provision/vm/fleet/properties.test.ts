import fc from "fast-check";
import { expect, test } from "vitest";
import { guestsFor } from "../../../../../server/src/provision/vm/plan/pack";
import { Dice } from "../../../../support/dice.mjs";
import { holds } from "../../../../support/properties";
import { Simulation } from "./simulation";

/** Every round of a simulation checks that no cap is passed, and that no guest with a payload is removed. */
function forEachSite(changes, check, runs = 25) {
  const simulate = (seed) => {
    const dice = new Dice(seed);
    const caps = { guests: 1 + dice.below(8), waiting: 1 + dice.below(4) };
    const settings = { caps, idleMinutes: 3, joinMinutes: 5, tokenHours: dice.pick([0.5, 24]) };
    const payload = () => ({
      cores: dice.pick([1, 1, 2, 4]),
      memoryMiB: dice.pick([128, 4096]),
      minutes: 1 + dice.below(9),
    });
    const site = { settings, hosts: 1 + dice.below(6), payloads: [payload(), ...dice.upTo(20, payload)] };
    check(new Simulation({ ...site, owed: dice.pick([0, 0, 7]), ...changes }, dice));
  };
  holds(fc.nat(), simulate, runs);
}

test("through evictions, suspensions, bad boots and collector restarts, it keeps its caps and spares every payload", () => {
  forEachSite(
    { rough: true },
    (site) => {
      site.run(200);
      expect(site.submitted).toBeGreaterThan(0);
    },
    60,
  );
});

test("it settles: every job runs, every request is fed, and nothing is left", () => {
  forEachSite({}, (site) => {
    site.run(300);
    expect([site.payloads, site.vms, site.owed, site.plan.batches]).toEqual([[], [], 0, []]);
  });
});

test("with no host, the same jobs go on waiting", () => {
  forEachSite({ hosts: 0 }, (site) => {
    site.run(1);
    const { submitted } = site;
    site.run(20);
    expect(site.submitted).toBe(submitted);
  });
});

test("guests that never join are tried ever more seldom", () => {
  forEachSite(
    { broken: true },
    (site) => {
      site.run(300);
      const { clusters } = site;
      site.run(120);
      expect(site.clusters - clusters).toBeGreaterThan(0);
      expect(site.clusters - clusters).toBeLessThanOrEqual(4 * site.settings.caps.guests);
    },
    8,
  );
});

test("jobs that guests never get end up with next to none", () => {
  forEachSite(
    { unmatched: true, owed: 0 },
    (site) => {
      site.run(300);
      const { submitted } = site;
      site.run(300);
      expect(site.submitted - submitted).toBeLessThanOrEqual(2);
    },
    8,
  );
});

test("packing takes at least the guests that the totals need, and leaves at most one half empty", () => {
  const jobs = fc.array(fc.record({ cores: fc.integer({ min: 1, max: 8 }), count: fc.nat(1000) }));
  holds(jobs, (kinds) => {
    const guests = guestsFor(
      kinds.map((kind) => ({ ...kind, memoryMiB: 1 })),
      [],
      { cores: 8, memoryMiB: 99 },
    );
    const least = Math.ceil(kinds.reduce((sum, { cores, count }) => sum + cores * count, 0) / 8);
    return guests >= least && guests <= 2 * least;
  });
});
