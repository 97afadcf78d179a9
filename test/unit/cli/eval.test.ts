import { expect, test } from "vitest";
import { poolkeeper } from "../../support/command";

const files = { job: "RequestCpus = 2\n", slot: "[Cpus = 8]", two: "A = 1\n\nA = 2\n\n" };

test.each([
  [["Cpus / MY.RequestCpus", "--my", "job", "--target", "slot"], "4\n"],
  [['split("a b")'], '{"a", "b"}\n'],
  [["--format", "json", "9007199254740993"], '{"type":"integer","value":"9007199254740993"}\n'],
  [["--syntax", "old", 'size("a\\tb")'], "4\n"],
  [["1 ?: 2 + 3"], "4\n"],
  [["1 ?: 2 + 3", "--condor-version", "23.0.3"], "1\n"],
])("eval %j", (args, stdout) => {
  expect(poolkeeper(["eval", ...args], { files })).toMatchObject({ status: 0, stdout, stderr: "" });
});

test("the settings choose the release", () => {
  const settings = { ".config/poolkeeper/poolkeeper.jsonc": '{"version": 1, "condorVersion": "23.0"}' };
  expect(poolkeeper(["eval", "2K"], { files: settings }).stdout).toBe("2048.0\n");
});

test.each([
  [["1 + * 2"], 1, "Expected a value, but found *\n    1 | 1 + * 2\n      |     ^"],
  [[`regexp("(a+)+$", "${"a".repeat(50)}!")`], 1, "takes too long"],
  [["A", "--my", "two"], 1, "two holds 2 ads"],
  [[], 2, "Give either an expression or --batch."],
  [["1", "--condor-version", "new"], 2, "Give a version such as"],
])("eval %j exits %i", (args, status, complaint) => {
  const result = poolkeeper(["eval", ...args], { files });
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(complaint) });
});

test("--batch answers every line, the bad ones too", () => {
  const input = ['{"expr": "a + b", "my": "[a = 1]", "target": "[b = 0.5]"}', "nonsense", '{"expr": "-1.0 / 0"}'];
  const answers = poolkeeper(["eval", "--batch"], { input: input.join("\r\n") })
    .stdout.trim()
    .split("\n");
  expect(answers.map((line) => JSON.parse(line))).toEqual([
    { type: "real", value: 1.5 },
    { type: "syntax-error", message: expect.stringContaining("Each line must be JSON") },
    { type: "real", value: "-INF" },
  ]);
});
