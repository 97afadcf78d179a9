import type { Command } from "commander";
import { expect, test } from "vitest";
import { loadProgram } from "../../../server/src/cli/program";
import { poolkeeper } from "../../support/command";

const withSubcommands = (command: Command): Command[] => [command, ...command.commands.flatMap(withSubcommands)];

test("the overview puts every command under a heading, and fits a terminal", () => {
  const { status, stdout } = poolkeeper(["--help"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Check files, with no pool:\n {2}check [^]*Change jobs:\n {2}submit [^]*To begin:/);
  expect(stdout).not.toMatch(/^Commands:|pool-service|.{81}/m);
});

test("every command is described in one style", async () => {
  // A recipe's summary is a sentence, which the editor shows too.
  const commands = (await loadProgram()).commands.flatMap((each) =>
    each.name() === "recipe" ? each : withSubcommands(each),
  );
  expect(commands.map((command) => command.description()).filter((text) => /^[A-Z]|\.$/.test(text))).toEqual([]);
});

test.each([[["chek"]], [["check"]], [["vm", "status", "--colour"]]])("a wrong use, %j, leads to the help", (args) => {
  expect(poolkeeper(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: [^]*Add --help/) });
});
