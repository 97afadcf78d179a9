// The first inputs of `npm run fuzz`.
import { expect, test } from "vitest";
import { attempt } from "../fuzz/attempt.mjs";
import { TARGETS } from "../fuzz/targets/index.mjs";

const INPUTS = 150;

test.each(Object.keys(TARGETS))("%s: damaged input is read or refused, and nothing else", (name) => {
  const outcomes = new Set();
  for (let seed = 1; seed <= INPUTS; seed++) {
    const { outcome, error } = attempt(TARGETS[name], seed);
    if (error) throw new Error(`To repeat it: npm run fuzz -- ${name} --seed ${seed} --minutes 0`, { cause: error });
    outcomes.add(outcome);
  }
  // Input that was always refused, or never, would prove little.
  expect(outcomes).toEqual(new Set(["read", "refused"]));
});

test("a seed always gives the same input, and a reader that throws is caught", () => {
  const cause = new RangeError("a fault");
  const faulty = {
    ...TARGETS.submit,
    read() {
      throw cause;
    },
  };
  expect(attempt(faulty, 7)).toEqual({ input: attempt(TARGETS.submit, 7).input, error: cause });
});
