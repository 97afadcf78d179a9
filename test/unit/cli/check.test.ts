import { expect, test } from "vitest";
import { poolkeeper } from "../../support/command";

const files = { "site/config.d/10-a.conf": "A = 1\nSTART = true and false\n", "site/README": "Not a setting.\n" };

test("shows an error with its line, and exits 1", () => {
  const { status, stdout, stderr } = poolkeeper(["check", "site"], { files });
  expect(status).toBe(1);
  expect(stdout).toContain("site/config.d/10-a.conf:2:14: error: START is not a valid expression.");
  expect(stdout).toContain("2 | START = true and false\n      |              ^^^\n");
  expect(stderr).toBe("1 error and 0 warnings in 1 file.\n");
});

test("prints JSON that counts from 1", () => {
  expect(JSON.parse(poolkeeper(["check", "--format", "json", "site"], { files }).stdout)).toEqual([
    {
      file: "site/config.d/10-a.conf",
      ...{ line: 2, column: 14, endLine: 2, endColumn: 17 },
      ...{ severity: "error", code: "expression-syntax", message: expect.stringContaining("&&") },
    },
  ]);
});

test("a warning alone exits 0", () => {
  const { status, stdout } = poolkeeper(["check", "a"], { files: { a: "DEAMON_LIST = MASTER\n" } });
  expect([status, stdout]).toEqual([0, expect.stringContaining("Did you mean DAEMON_LIST?")]);
});

test.each([
  [["check", "nosuch"], 1, "Cannot read nosuch: no such file or directory."],
  [["check", "/dev/zero"], 1, "is not a regular file"],
  [["check", "."], 2, "Name the files to check."],
  [["check", "--format", "xml", "a"], 2, "Allowed choices are"],
  [["chekc"], 2, "Did you mean check?"],
])("%j exits %i", (args, status, complaint) => {
  expect(poolkeeper(args)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(complaint) });
});
