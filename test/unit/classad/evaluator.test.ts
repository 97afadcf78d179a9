import fc from "fast-check";
import { expect, test } from "vitest";
import { BeyondLimits } from "../../../server/src/classad/run";
import { Dice } from "../../support/dice.mjs";
import { evaluated, HOST } from "../../support/evaluation";
import { Expressions } from "../../support/expressions";
import { holds } from "../../support/properties";

test.each([
  ["9223372036854775807 + 1", "-9223372036854775808"],
  ["-7 / 2", "-3"],
  ["1 / 0", "error"],
  ["-1 >>> 63", "1"],
  ['"a" == "A"', "true"],
  ['"a" =?= "A"', "false"],
  ['1 == "1"', "error"],
  ["undefined && false", "false"],
  ["undefined || false", "undefined"],
  ["error || true", "error"],
  ["{1, 2}[2]", "error"],
  ["{[a = 1], [a = 2]}.a", "{1, 2}"],
])("%s is %s", (expr, value) => {
  expect(evaluated(expr)).toBe(value);
});

test.each([
  ["Both", '"mine"'],
  ["TARGET.Both", '"theirs"'],
  ["Theirs", '"theirs"'],
  ["MY.Theirs", "undefined"],
  ["TARGET.Back", '"mine"'],
  ["[inner = Both].inner", '"mine"'],
])("in a match, %s is %s", (expr, value) => {
  const [my, target] = ['[Both = "mine"]', '[Both = "theirs"; Theirs = Both; Back = TARGET.Both]'];
  expect(evaluated(expr, { my, target })).toBe(value);
});

test.each(["Self1", "Ping", "isError(Self1)", "Text"])("a cycle through %s is an error", (expr) => {
  const my = '[Self1 = Self1 + 1; Ping = TARGET.Pong; Text = eval("Text")]';
  expect(evaluated(expr, { my, target: "[Pong = TARGET.Ping]" })).toBe("error");
});

test.each([
  ["time()", "86400"],
  ["CurrentTime", "86400"],
  ["currentTime()", 'absTime("1970-01-02T02:00:00+02:00")'],
  ["dayTime()", 'relTime("02:00:00")'],
  ['absTime("1970-01-02T02:00:00") == absTime()', "true"],
])("%s uses the given clock and zone", (expr, value) => {
  expect(evaluated(expr, { host: { ...HOST, now: () => 86_400, utcOffset: () => 7200 } })).toBe(value);
});

test("gives a value or a refusal, whatever the expression", () => {
  holds(fc.integer(), (seed) => {
    const make = new Expressions(new Dice(seed));
    const expr = make.dice.pick([make.any(4), make.search(), make.mutated(make.ofTimes()), make.mutated(make.any(2))]);
    try {
      return evaluated(expr, { my: make.ad(2), target: make.tangledAd() }) !== "";
    } catch (error) {
      if (error instanceof BeyondLimits) return true;
      throw error;
    }
  });
});
