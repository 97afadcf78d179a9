import fc from "fast-check";
import { expect, test } from "vitest";
import { isStock, lineKey } from "../../../../server/src/provision/interactive/model";
import { planStock } from "../../../../server/src/provision/interactive/plan";
import { tally } from "../../../../server/src/provision/interactive/tally";
import { Dice } from "../../../support/dice.mjs";
import { holds } from "../../../support/properties";
import { LIFE, NOON, settingsOf, worldOf } from "./world";

const removed = (world) => planStock(world).removals.map(({ placeholder, cause }) => `${placeholder.id} ${cause}`);

test("of a surplus, those that wait go first", () => {
  expect(removed(worldOf({}, [{ state: "waiting" }, {}, {}]))).toEqual(["1.0 surplus"]);
});

test("one that is being taken is replaced and left alone, whatever it is", () => {
  const queued = [{ state: "taken" }, { state: "taken", owner: "gone" }, { state: "used" }, { owner: "gone" }];
  const world = worldOf({}, [...queued, { shape: "old" }, { state: "held" }, { state: "leaving" }]);
  expect(removed(world)).toEqual(["3.0 used", "4.0 unlisted", "5.0 unlisted", "6.0 held"]);
  expect(planStock(world).launches).toMatchObject([{ owner: "hub", count: 2, until: NOON + LIFE }]);
});

test("a change of requirements or attributes replaces them", () => {
  for (const change of [{ requirements: "Fast" }, { attributes: { IsNotebook: "true" } }])
    expect(removed({ ...worldOf({}, [{}]), settings: settingsOf(change) })).toEqual(["1.0 unlisted"]);
});

test("a count that would flood the queue is refused", () => {
  expect(() => settingsOf({ sizes: [{ count: 1001 }] })).toThrow("Give at most 1000");
});

test("those of a later release count, and stay", () => {
  const { placeholders: newer } = worldOf({}, [{}, {}, {}]);
  expect(planStock(worldOf({}, [], { newer }))).toMatchObject({ launches: [], removals: [], renewals: [] });
});

test("all are renewed together, once one has less than half its life", () => {
  const renewed = (left) =>
    planStock(worldOf({}, [{ until: NOON + LIFE - 1 }, { until: NOON + left }])).renewals.length;
  expect([renewed(LIFE / 2), renewed(LIFE / 2 - 1)]).toEqual([0, 2]);
});

test("one user's failures hold up no other's", () => {
  const world = worldOf({ users: ["alice", "bob"] });
  const [{ shape }] = tally(world);
  const endings = [1, 2].map((cluster) => ({ owner: "alice", shape, cluster, at: NOON - 5, failure: "It broke." }));
  expect(planStock({ ...world, endings })).toMatchObject({
    launches: [{ owner: "bob" }],
    notes: [{ code: "backing-off", message: expect.stringMatching(/alice's.*It broke/) }],
  });
});

test("a long wait is explained, with what wins a slot", () => {
  const notesAfter = (seconds) =>
    planStock(worldOf({}, [{ state: "waiting", since: NOON - seconds, rejection: "no match found" }])).notes;
  expect(notesAfter(119)).toEqual([]);
  expect(notesAfter(120)[0].message).toMatch(/no match found.*poolkeeper why 1\.0.*priority-factor.*"attributes"/);
  expect(notesAfter(900)).toEqual(notesAfter(120));
});

test.each([
  ["a young claim", { age: 599 }, ""],
  ["one that is halfway", { age: 600 }, "relay"],
  ["one that is too old", { age: 1200 }, "worn-out launch"],
  ["one that is only guessed to be", { age: 1200, isGuess: true }, ""],
  ["one with no limit", { age: 1e6, worklife: Infinity }, ""],
  ["one that no round could keep young", { age: 1e6, worklife: 179 }, "short-lived-slot"],
])("%s", (_name, { age, ...claim }, expected) => {
  const claims = new Map([["1.0", { since: NOON - age, worklife: 1200, ...claim }]]);
  const { removals, launches, relays, notes } = planStock(worldOf({}, [{}, {}], { claims }));
  const deeds = [
    ...removals.map(({ cause }) => cause),
    ...launches.map(() => "launch"),
    ...relays.map(() => "relay"),
    ...notes.map(({ code }) => code),
  ];
  expect(deeds.join(" ")).toBe(expected);
});

function someSettings(dice) {
  const hours = () => dice.pick([undefined, "08:00-18:00", "12:20-13:10", "13:10-12:20", "22:00-06:00"]);
  const size = () => ({ count: dice.below(4), cores: dice.pick([1, 2]), hours: hours(), weekends: !dice.oneIn(3) });
  const users = dice.pick([undefined, ["alice"], ["alice", "bob"]]);
  return settingsOf({ users, sizes: dice.upTo(3, size), timeZone: dice.pick(["UTC", "America/St_Johns"]) });
}

/** Makes the plan's moves in the controller's order, and is killed after so many. */
function afterRound(world, moves = Infinity) {
  const { renewals, removals, launches } = planStock(world);
  const queue = new Map(world.placeholders.map((each) => [each.id, each]));
  const launch = ({ count, ...line }, cluster) => {
    for (let proc = 0; proc < count; proc++) {
      const id = `${world.now}${cluster}.${proc}`;
      queue.set(id, { ...line, id, state: "waiting", since: world.now });
    }
  };
  const steps = [
    ...renewals.map(
      ({ id, until }) =>
        () =>
          queue.set(id, { ...queue.get(id), until }),
    ),
    ...removals.map(
      ({ placeholder }) =>
        () =>
          queue.delete(placeholder.id),
    ),
    ...launches.map((each, cluster) => () => launch(each, cluster)),
  ];
  for (const step of steps.slice(0, moves)) step();
  return { ...world, placeholders: [...queue.values()] };
}

/** Time passes, and the schedd removes those whose end has come. */
function later(world, seconds) {
  const now = world.now + seconds;
  return { ...world, now, placeholders: world.placeholders.filter(({ until }) => until >= now) };
}

const stockOf = (world, line) => world.placeholders.filter((each) => isStock(each) && lineKey(each) === lineKey(line));

function forEachHistory(check) {
  const simulate = (seed) => {
    const dice = new Dice(seed);
    let world = { ...worldOf({}), settings: someSettings(dice) };
    for (let round = 0; round < 12; round++) {
      const states = ["ready", "ready", "ready", "waiting", "held", "taken", "used"];
      const placeholders = world.placeholders.map((each) =>
        dice.oneIn(2) ? { ...each, state: dice.pick(states) } : each,
      );
      const settings = dice.oneIn(5) ? someSettings(dice) : world.settings;
      world = later({ ...world, settings, placeholders }, dice.pick([30, 30, 1000, 2000, 40_000]));
      const next = afterRound(world, dice.pick([Infinity, dice.below(4)]));
      check(world, next);
      world = next;
    }
  };
  holds(fc.nat(), simulate, 30);
}

test("wherever a round is cut off, it has passed no count and removed none that is being taken", () => {
  forEachHistory((before, after) => {
    for (const line of tally(before))
      expect(stockOf(after, line).length).toBeLessThanOrEqual(Math.max(line.wanted, stockOf(before, line).length));
    const taken = ({ placeholders }) => placeholders.filter(({ state }) => state === "taken");
    expect(taken(after)).toEqual(taken(before));
  });
});

test("one whole round settles it, at exactly the counts", () => {
  forEachHistory((world) => {
    const settled = afterRound(world);
    expect(planStock(settled)).toMatchObject({ renewals: [], removals: [], launches: [] });
    const wanted = tally(settled).map((line) => line.wanted);
    expect(tally(settled).map((line) => stockOf(settled, line).length)).toEqual(wanted);
    expect(settled.placeholders.filter(isStock)).toHaveLength(wanted.reduce((sum, each) => sum + each, 0));
  });
});

test("with no further round none outstays its hours or its life, and none that is wanted ends early", () => {
  forEachHistory((world) => {
    const settled = afterRound(world);
    let least = tally(settled).map(({ wanted }) => wanted);
    for (let seconds = 599; seconds < LIFE + 600; seconds += 600) {
      const then = later(settled, seconds);
      least = tally(then).map(({ wanted }, index) => Math.min(wanted, least[index]));
      const left = tally(then).map((line) => stockOf(then, line).filter(({ until }) => until > then.now).length);
      if (seconds < LIFE / 2) expect(left).toEqual(least);
      else left.forEach((amount, index) => expect(amount).toBeLessThanOrEqual(seconds > LIFE ? 0 : least[index]));
    }
  });
});
