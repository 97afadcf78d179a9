import { expect, test, vi } from "vitest";
import { runPlan } from "../../../server/src/pools/actions/run";
import { HANG, scriptedPool } from "./scripted-pool";

/** One step with a command for each target. `replies` has those that do not simply succeed. */
async function resultsIf(replies, more = {}) {
  const changed = new Set();
  const pool = scriptedPool((command) => replies[command] ?? (changed.add(command) && []));
  const targets = ["a", "b", "c"];
  const calls = targets.map((program) => ({
    program,
    args: [],
    effect: "changes",
    peer: "it",
    parse: () => undefined,
    ...more,
  }));
  const seen = (target) => [target, { verdict: changed.has(target) ? "changed" : "unchanged", observation: "" }];
  const step = { targets, calls, consequences: [], readBack: async (asked) => new Map(asked.map(seen)) };
  const plan = { intent: { action: "hold" }, pool, madeAt: new Date(), steps: [step], refusals: [] };
  return (await runPlan(plan, vi.fn())).map(({ result }) => result);
}

test("what the first commands did is done, though a later one is refused", async () => {
  expect(await resultsIf({ b: "permission denied" })).toEqual(["done", "failed", "failed"]);
});

test("after a command that hangs, what is not seen to be done is unknown", async () => {
  expect(await resultsIf({ b: HANG })).toEqual(["done", "unknown", "unknown"]);
});

test("a command that only prepares has failed if it hangs, first or not", async () => {
  expect(await resultsIf({ a: HANG }, { preparatory: true })).toEqual(["failed", "failed", "failed"]);
  expect(await resultsIf({ b: HANG }, { preparatory: true })).toEqual(["done", "failed", "failed"]);
});
