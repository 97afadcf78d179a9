import { Command } from "commander";
import { expect, test } from "vitest";
import { declareInput } from "../../../../server/src/cli/pools/actions/inputs";
import { REASON } from "../../../../server/src/pools/actions/inputs";
import { priority } from "../../../../server/src/pools/actions/jobs/edit";

const INPUTS = {
  count: priority.offer.inputs.priority,
  holdReason: REASON,
  speed: {
    prompt: "How fast?",
    choices: [
      { value: 0, label: "Slow", description: "Slowly" },
      { value: 1, label: "Quick", description: "Quickly", flag: "quick" },
      { value: 2, label: "Fast", description: "At once", flag: "at-once" },
    ],
  },
};

function parse(...args) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  const values = Object.entries(INPUTS).map(([key, input]) => [key, declareInput(command, key, input)]);
  command.parse(args, { from: "user" });
  return Object.fromEntries(values.map(([key, value]) => [key, value()]));
}

test("an input is an argument, an option or a row of switches", () => {
  expect(parse("3")).toEqual({ count: 3, speed: 0 });
  expect(parse("--at-once", "--hold-reason", "why", "-3")).toEqual({ count: -3, holdReason: "why", speed: 2 });
});

test("a value that cannot be read, and two choices at once, are wrong usage", () => {
  expect(() => parse("many")).toThrow(/'count'. Give a whole number/);
  expect(() => parse("1", "--quick", "--at-once")).toThrow(/cannot be used with/);
});
