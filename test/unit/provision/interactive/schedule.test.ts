import { expect, test } from "vitest";
import { stockSchema } from "../../../../server/src/pools/settings/interactive";
import { costOf } from "../../../../server/src/provision/interactive/cost";
import { demandAt } from "../../../../server/src/provision/interactive/schedule";
import { at, NOON, settingsOf, worldOf } from "./world";

const clock = (time) => new Date(time * 1000).toISOString().slice(11, 16);
const endsAt = (time, sizes, timeZone = "Europe/Berlin") =>
  demandAt(settingsOf({ sizes, timeZone }), at(time), 12 * 3600).flatMap(({ ends }) => ends.map(clock));

test.each([
  ["before the hours", "2026-01-07T06:59:59Z", "08:00-18:00", []],
  ["at their start", "2026-01-07T07:00Z", "08:00-18:00", ["17:00"]],
  ["at their end", "2026-01-07T17:00Z", "08:00-18:00", []],
  ["in summer", "2026-07-08T06:00Z", "08:00-18:00", ["16:00"]],
  ["across midnight", "2026-01-07T22:30:30Z", "22:00-06:00", ["05:00"]],
  ["up to 24:00", "2026-01-07T20:00Z", "20:00-24:00", ["23:00"]],
  ["in the night that is an hour short", "2026-03-28T21:00Z", "22:00-06:00", ["04:00"]],
  ["in the night that is an hour long", "2026-10-24T20:00Z", "22:00-06:00", ["05:00"]],
  ["up to a time that the clocks skip", "2026-03-28T23:00Z", "22:00-02:30", ["01:00"]],
])("%s", (_name, time, hours, ends) => {
  expect(endsAt(time, [{ count: 1, hours }])).toEqual(ends);
});

test("a night belongs to the day on which it begins", () => {
  const nights = [{ count: 1, hours: "22:00-06:00", weekends: false }];
  const [saturday, monday] = ["2026-01-10T02:00Z", "2026-01-12T02:00Z"];
  expect([endsAt(saturday, nights), endsAt(monday, nights)]).toEqual([["05:00"], []]);
  expect(endsAt("2026-01-09T20:00Z", [{ count: 1, weekends: false }])).toEqual(["23:00"]);
});

test("entries of one size add up, and leave no gap where one takes over from another", () => {
  const sizes = [
    { count: 3, hours: "08:00-18:00" },
    { count: 1, hours: "18:00-08:00" },
    { count: 1, hours: "12:00-13:00" },
  ];
  expect(endsAt("2026-01-07T12:00Z", sizes, "UTC")).toEqual(["00:00", "18:00", "18:00", "13:00"]);
});

test.each([
  [{ sizes: [{ count: 1, hours: "08:00-18:00" }] }, /add a "timeZone"/],
  [{ sizes: [{ count: 1, weekends: false }] }, /add a "timeZone"/],
  [{ timeZone: "Berlin" }, /time zone's name/],
  [{ users: ["alice", "alice"] }, /listed twice/],
  [{ attributes: { owner: '"root"' } }, /sets owner itself/],
  [{ attributes: { Fine: "true\nqueue 1000" } }, /one line/],
])("the settings refuse %j", (fields, message) => {
  const { error } = stockSchema.safeParse({ name: "nb", account: "hub", sizes: [], ...fields });
  expect(error.issues[0].message).toMatch(message);
});

test("the cost counts every owner and hour, and each placeholder once", () => {
  const sizes = [{ count: 2, cores: 4, hours: "22:00-06:00", weekends: false }, { count: 1 }];
  const { settings, placeholders } = worldOf({ sizes, users: ["alice", "bob"] }, [
    { secondsRun: 1800, firstStart: NOON - 1800 },
    { secondsRun: 3600, firstStart: NOON - 7200, state: "leaving" },
  ]);
  expect(costOf(settings, placeholders, placeholders.slice(1))).toEqual({
    ...{ spent: 6, since: NOON - 7200, withHistory: true, idleCores: 4 },
    ...{ perDay: 128 + 48, perWeek: 5 * 128 + 7 * 48 },
  });
});
