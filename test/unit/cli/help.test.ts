import { expect, test } from "vitest";
import { poolkeeper } from "../../support/command";

test("the overview puts every command under a heading, and fits a terminal", () => {
  const { status, stdout } = poolkeeper(["--help"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Check files, with no pool:\n {2}check [^]*Change jobs:\n {2}submit [^]*To begin:/);
  expect(stdout).not.toMatch(/^Commands:|pool-service|.{81}/m);
});

test.each([[[]], [["controller"]], [["vm"]]])("the commands under %j are described by phrases", (args) => {
  const { stdout } = poolkeeper([...args, "--help"]);
  const starts = [...stdout.matchAll(/^ {2}\S.*? {2,}(\S)/gm)].map(([, letter]) => letter);
  expect(starts.join("")).toMatch(/^[a-z]{4,}$/);
});

test.each([[["chek"]], [["check"]], [["vm", "status", "--colour"]]])("a wrong use, %j, leads to the help", (args) => {
  expect(poolkeeper(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: [^]*Add --help/) });
});
