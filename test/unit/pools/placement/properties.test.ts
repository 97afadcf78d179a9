import fc from "fast-check";
import { expect, test } from "vitest";
import { ClassAd } from "../../../../server/src/classad/ad";
import { parseExpression } from "../../../../server/src/classad/parser";
import { rankPools } from "../../../../server/src/pools/placement/rank";
import { holds } from "../../../support/properties";

const RUNS = 200;
const adOf = (text) => ClassAd.fromRecord(parseExpression(`[${text}]`).expr);
const FITS = "TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory";

/** Memory is in GiB. */
const size = (most) =>
  fc.record({ cpus: fc.integer({ min: 1, max: most }), memory: fc.integer({ min: 1, max: most }) });
const machines = fc.array(fc.record({ whole: size(8), used: fc.nat(8) }), { maxLength: 4 });
const pool = fc.record({
  machines,
  waiting: fc.array(size(4), { maxLength: 5 }),
  isRead: fc.boolean(),
  hasRoute: fc.boolean(),
});
const work = fc.record({ asks: size(5), count: fc.integer({ min: 1, max: 6 }) });

const leftOf = ({ whole, used }) => ({
  cpus: Math.max(0, whole.cpus - used),
  memory: Math.max(0, whole.memory - used),
});
const copiesIn = (has, asks) => Math.floor(Math.min(has.cpus / asks.cpus, has.memory / asks.memory));
const jobOf = ({ cpus, memory }) =>
  adOf(`RequestCpus = ${cpus}; RequestMemory = ${memory * 1024}; Requirements = true`);

function slotOf(machine) {
  const { cpus, memory } = leftOf(machine);
  return adOf(`SlotType = "Partitionable"; PartitionableSlot = true; Cpus = ${cpus}; Memory = ${memory * 1024};
    TotalSlotCpus = ${machine.whole.cpus}; TotalSlotMemory = ${machine.whole.memory * 1024};
    WithinResourceLimits = ${FITS}; Requirements = WithinResourceLimits`);
}

function prospectOf({ machines, waiting, isRead, hasRoute }, { asks, count }, name = "a") {
  const ads = { slots: machines.map(slotOf), waiting: waiting.map(jobOf), at: new Date(0) };
  const route = hasRoute ? { kind: "schedd", entry: { schedd: "ap", access: {} } } : undefined;
  return {
    pool: name,
    batches: [{ ad: jobOf(asks), count }],
    ads: isRead ? ads : undefined,
    gaps: [],
    route,
    obstacles: [],
  };
}

const roomOf = (pool, work) => rankPools([prospectOf({ ...pool, isRead: true }, work)])[0].room;

test("the counts are those of plain arithmetic", () => {
  holds(
    fc.tuple(pool, work),
    ([pool, work]) => {
      const now = pool.machines.map((machine) => copiesIn(leftOf(machine), work.asks));
      const empty = pool.machines.map(({ whole }) => copiesIn(whole, work.asks));
      const total = (copies) => copies.reduce((a, b) => a + b, 0);
      const wanted = pool.machines.filter((_, index) => empty[index] > 0);
      expect(roomOf(pool, work)).toMatchObject({
        ...{
          fitsNow: now.filter(Boolean).length,
          couldFit: wanted.length,
          roomNow: total(now),
          roomEmpty: total(empty),
        },
        waiting: pool.waiting.filter((asks) => wanted.some(({ whole }) => copiesIn(whole, asks) > 0)).length,
      });
      expect(roomOf({ ...pool, waiting: [] }, work).startsNow).toBe(Math.min(work.count, total(now)));
      expect(roomOf(pool, work).startsNow).toBeLessThanOrEqual(Math.min(work.count, total(now)));
    },
    RUNS,
  );
});

test("the order depends on neither the settings' order nor the other pools", () => {
  holds(
    fc.tuple(fc.array(pool, { minLength: 1, maxLength: 5 }), work),
    ([pools, work]) => {
      const prospects = pools.map((each, index) => prospectOf(each, work, `p${index}`));
      const ranked = rankPools(prospects);
      expect(rankPools(prospects.toReversed())).toEqual(ranked);
      expect(rankPools(prospects.slice(1))).toEqual(ranked.filter(({ pool }) => pool !== "p0"));
    },
    RUNS,
  );
});

test("only a pool that was read, fits and has a route is eligible", () => {
  holds(
    fc.tuple(pool, work),
    ([pool, work]) => {
      const [{ eligible, outlook }] = rankPools([prospectOf(pool, work)]);
      const fits = pool.machines.some(({ whole }) => copiesIn(whole, work.asks) > 0);
      expect([eligible, outlook === "unknown"]).toEqual([pool.isRead && pool.hasRoute && fits, !pool.isRead]);
    },
    RUNS,
  );
});
