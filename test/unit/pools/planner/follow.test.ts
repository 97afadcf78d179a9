import { expect, test } from "vitest";
import { toStartds } from "../../../../server/src/pools/actions/daemons/startd";
import { describeEnding, describeProgress } from "../../../../server/src/pools/planner/describe-progress";
import { followDrains } from "../../../../server/src/pools/planner/follow";
import { UserError } from "../../../../server/src/text/errors";
import { adsOf, machine, NOW } from "./pool";

const JOB = [[1, 60]];
const BUSY = machine("a", 4, JOB, { Draining: true });
const EMPTY = machine("a", 4, [], { Draining: true, State: "Drained", Activity: "Retiring" });
const ended = (JobStart) => machine("a", 4, JOB, { JobStart, LastDrainStopTime: NOW, LastHeardFrom: NOW + 1 });

/** A round is what the collector has, or its complaint, and then what the startd says. After the last, the user stops. */
async function follow(rounds, resumes = false) {
  const stop = new AbortController();
  const said = [];
  let [round, asked] = [0, 0];
  const eyes = {
    async listed() {
      const [copy] = rounds[round];
      if (typeof copy === "string") throw new UserError(copy);
      return toStartds(adsOf(copy));
    },
    async ask() {
      asked++;
      return toStartds(adsOf(rounds[round][1] ?? []))[0];
    },
  };
  async function pause() {
    if (++round === rounds.length) stop.abort();
    stop.signal.throwIfAborted();
  }
  const onProgress = (progress) => said.push(describeProgress(progress));
  const clock = { now: () => round * 300_000, pause };
  const last = await followDrains(["a"], { eyes, resumes, onProgress, signal: stop.signal, clock });
  return { state: last.machines[0].state, ending: describeEnding(last, resumes), said, asked };
}

test("a machine with no jobs is empty, though it is still Retiring, and its startd is asked only for news", async () => {
  const { state, said, asked } = await follow([[BUSY, BUSY], [BUSY], [BUSY], [EMPTY, EMPTY]]);
  expect([state, said[0], asked]).toEqual(["empty", "0 of 1 machine free, 1 job left.", 2]);
});

test("the startd's word counts over the collector's", async () => {
  expect((await follow([[EMPTY, BUSY]])).state).toBe("draining");
  expect((await follow([[BUSY, EMPTY]])).state).toBe("empty");
});

test("the ad of a slot that has gone is not waited for", async () => {
  expect((await follow([[[EMPTY[0], BUSY[1]]]])).state).toBe("empty");
});

test("a failed query is not the end", async () => {
  const { state, said } = await follow([[BUSY], ["No collector."], [EMPTY]]);
  expect([state, said[1]]).toEqual(["empty", expect.stringMatching(/1 job left. Cannot look now.* No collector/)]);
});

test("a machine that is not listed is waited for, and then given up as not known", async () => {
  expect((await follow([[BUSY], [[]], [[]], [EMPTY]])).state).toBe("empty");
  expect((await follow([[BUSY], [[]], [[]], [[]], [[]]])).ending).toMatch(/no longer lists a, .* not known/);
});

test("a copy from before the drain is not taken for its cancellation", async () => {
  const before = machine("a", 4, JOB);
  expect((await follow([[before], [before], [BUSY], [EMPTY]])).state).toBe("empty");
});

test.each([
  ["an old job is still there", ended(NOW - 60), true, "cancelled"],
  ["only a new job is there", ended(NOW), true, "resumed"],
  ["it was not to resume", ended(NOW), false, "cancelled"],
  ["its startd has restarted", machine("a", 4, [], { LastHeardFrom: NOW + 1 }), true, "cancelled"],
])("a drain that is over when %s", async (_, after, resumes, state) => {
  expect((await follow([[BUSY], [after]], resumes)).state).toBe(state);
});

test("stopping says that the drains go on", async () => {
  expect((await follow([[BUSY]])).ending).toMatch(/1 job left. Stopped following. The drains go on/);
});
