import fc from "fast-check";
import { expect, test } from "vitest";
import { vmSchema } from "../../../../../server/src/pools/settings/vm";
import { toLiteral } from "../../../../../server/src/provision/encoding";
import { OWED_AGAIN, toLedger } from "../../../../../server/src/provision/vm/requests/ledger";
import { roomFor } from "../../../../../server/src/provision/vm/submit/room";
import { holds } from "../../../../support/properties";
import { adsOf } from "../../../pools/planner/pool";

const vm = vmSchema.parse({ image: "/images/guest.qcow2", requirements: 'regexp("^lab\\\\d+$", Machine)' });
const record = (PoolkeeperCount, more = {}) => ({
  ...{ ClusterId: 1, ProcId: 0, JobStatus: 4, PoolkeeperRequest: "r1", PoolkeeperCount, PoolkeeperSpent: 0 },
  ...{ PoolkeeperVm: `=${toLiteral(vm)}`, ...more },
});
const job = (ProcId, JobStatus, more = {}) => ({ ClusterId: 2, ProcId, JobStatus, PoolkeeperRequest: "r1", ...more });
const ledgerOf = (records, jobs) => toLedger(adsOf(records), adsOf(jobs));
const REPLACED = { RemoveReason: `It never joined. ${OWED_AGAIN} (by user pilot)` };

test("a request is owed what is neither queued nor ended", () => {
  const jobs = [job(0, 1), job(1, 2), job(2, 5), job(3, 4, { ExitCode: 0 }), job(4, 4, { PoolkeeperSpent: 3 })];
  expect(ledgerOf([record(10, { PoolkeeperSpent: 3 })], jobs)).toEqual({
    accounts: [
      { id: "r1", vm, record: "1.0", count: 10, owed: 3, queued: 3, ended: 4, tally: { ids: ["2.3"], total: 4 } },
    ],
    ...{ unreadable: [], unrecorded: [], orphans: [], used: { guests: 3, waiting: 2 } },
  });
});

test.each([
  ["the controller replaced", job(0, 3, REPLACED), 1],
  ["its launcher failed", job(0, 4, { ExitCode: 67 }), 1],
  ["its launcher was killed", job(0, 4, { ExitBySignal: true }), 1],
  ["powered off", job(0, 4, { ExitCode: 0 }), 0],
  ["an admin removed", job(0, 3, { RemoveReason: "via condor_rm (by user admin)", ExitCode: 75 }), 0],
])("one that %s", (_, ended, owed) => {
  expect(ledgerOf([record(1)], [ended]).accounts).toMatchObject([{ owed, tally: { ids: ["2.0"], total: 1 - owed } }]);
});

test("held jobs take the room of waiting ones", () => {
  expect(roomFor({ guests: 9, waiting: 3 }, ledgerOf([], [job(0, 5), job(1, 5)]), { count: 9 })).toBe(1);
});

test("a finished or cancelled request is not listed, and its ended jobs are orphans", () => {
  expect(ledgerOf([record(2, { PoolkeeperSpent: 2 })], []).accounts).toEqual([]);
  const cancelled = ledgerOf([record(5, { JobStatus: 3 })], [job(0, 4), job(1, 2)]);
  expect(cancelled).toMatchObject({ accounts: [], orphans: ["2.0"], unrecorded: ["r1"] });
});

test.each([
  [{ PoolkeeperTagVersion: 2 }, true],
  [{ PoolkeeperVm: "{" }, false],
  [{ PoolkeeperCount: "many" }, false],
])("a record with %j is reported, and its jobs are kept", (more, newer) => {
  expect(ledgerOf([record(5, more)], [job(0, 4)])).toMatchObject({
    ...{ accounts: [], orphans: [] },
    unreadable: [{ id: "r1", record: "1.0", newer }],
  });
});

test("thousands of ended jobs are counted a part at a time, and none is owed meanwhile", () => {
  const jobs = Array.from({ length: 3000 }, (_, proc) => job(proc, 4));
  expect(ledgerOf([record(3000)], jobs).accounts).toMatchObject([
    { owed: 0, ended: 3000, tally: { ids: { length: 400 }, total: 400 } },
  ]);
});

test("in any order of events, with no history and with counts that arrive late, exactly the count is served", () => {
  const event = fc.constantFrom("feed", "start", "end", "fail", "replace", "plan-count", "count", "count-late", "drop");
  holds(
    fc.tuple(fc.integer({ min: 1, max: 12 }), fc.array(event, { maxLength: 80, size: "max" })),
    ([count, events]) => {
      const caps = { guests: 5, waiting: 3 };
      const kept = record(count);
      const edits = [];
      let [jobs, submitted, served] = [[], 0, 0];
      const change = (from, to) => Object.assign(jobs.find(({ JobStatus }) => JobStatus === from) ?? {}, to);
      const edit = ({ ids = [], total = 0 } = {}) => {
        kept.PoolkeeperSpent = Math.max(kept.PoolkeeperSpent, total);
        for (const each of jobs) if (ids.includes(`2.${each.ProcId}`)) each.PoolkeeperSpent ??= total;
      };
      const happen = {
        feed() {
          const room = roomFor(caps, ledgerOf([kept], jobs), { count, request: { id: "r1" } });
          jobs.push(...Array.from({ length: room }, () => job(submitted++, 1)));
        },
        start: () => change(1, { JobStatus: 2 }),
        end: () => (served += "ProcId" in change(2, { JobStatus: 4, ExitCode: 0 }) ? 1 : 0),
        fail: () => change(2, { JobStatus: 4, ExitCode: 67 }),
        replace: () => change(1, { JobStatus: 3, ...REPLACED }),
        "plan-count": () => edits.push(ledgerOf([kept], jobs).accounts[0]?.tally),
        count: () => edit(edits.pop()),
        "count-late": () => edit(edits.shift()),
        drop: () => (jobs = jobs.filter((each) => each.PoolkeeperSpent === undefined)),
      };
      const calm = Array.from({ length: count + 1 }, () => ["feed", "start", "end", "plan-count", "count"]).flat();
      for (const name of [...events, ...calm]) {
        happen[name]();
        expect(jobs.filter(({ JobStatus }) => JobStatus <= 2).length).toBeLessThanOrEqual(caps.guests);
      }
      expect([served, kept.PoolkeeperSpent]).toEqual([count, count]);
    },
    300,
  );
});
