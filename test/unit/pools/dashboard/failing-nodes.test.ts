import { expect, test } from "vitest";
import { failuresOf } from "../../../../server/src/pools/dashboard/failing-nodes";
import { Dice } from "../../../support/dice.mjs";
import { figuresFor, free, job, times } from "./support";

const runs = (machine, failed, fine, owner = "alice") =>
  times(failed + fine, (n) => ({ machine, owner, command: "run", failure: n < failed ? "exit 1" : undefined }));
const healthy = times(10, (n) => runs(`n${n}`, 0, 10)).flat();

test.for([
  ["fails what runs well elsewhere", [...healthy, ...runs("bad", 8, 0)], ["bad"]],
  ["fails every other job", [...healthy, ...runs("bad", 10, 10)], ["bad"]],
  ["is hidden by no greedier one", [...healthy, ...runs("worse", 900, 0), ...runs("bad", 9, 0)], ["worse", "bad"]],
  [
    "fails many users' jobs that ran nowhere else",
    [...healthy, ...["a", "b", "c"].flatMap((user) => runs("bad", 3, 0, user))],
    ["bad"],
  ],
  ["failed twice", [...healthy, ...runs("n1", 2, 0)], []],
  [
    "got most of a script that fails everywhere",
    [...healthy, ...runs("n1", 90, 0, "bob"), ...runs("n2", 2, 0, "bob")],
    [],
  ],
  ["got all of a broken script", [...healthy, ...runs("n1", 90, 0, "bob")], []],
  ["is the only one", runs("n1", 50, 0), []],
])("a machine that %s", ([, all, named]) => {
  expect(failuresOf(all).nodes.map(({ machine }) => machine)).toEqual(named);
});

test("luck names no machine of a large pool in which one job in five fails", () => {
  const dice = new Dice(1);
  const all = times(20_000, () =>
    dice.oneIn(5) ? runs(`n${dice.below(2000)}`, 1, 0) : runs(`n${dice.below(2000)}`, 0, 1),
  );
  expect(failuresOf(all.flat())).toMatchObject({ runs: 20_000, nodes: [] });
});

test("holds count, but not those by a person, nor removed jobs", async () => {
  const at = (host, status, more) => times(5, () => job(status, { LastRemoteHost: `slot1_1@${host}`, ...more }));
  const { failures, machines } = await figuresFor({
    slots: [free("bad", 1), free("good", 1)],
    jobs: [...at("bad", 5, { HoldReasonCode: 6 }), ...at("good", 5, { HoldReasonCode: 1 })],
    history: [...at("good", 4, { ExitCode: 0 }), ...at("good", 3, { ExitCode: 1 })],
  });
  expect(failures).toEqual({
    runs: 10,
    failures: 5,
    nodes: [{ machine: "bad", runs: 5, failures: 5, rateElsewhere: 0, users: 1, commonest: "hold code 6" }],
  });
  expect(machines.map(({ state }) => state)).toEqual(["failing", "idle"]);
});
