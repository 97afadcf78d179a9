import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { poolkeeper } from "../../support/command";

const files = { "site/config.d/10-a.conf": "RANK = 1\nSTART = true and false\n", "site/README": "Not a setting.\n" };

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
      fix: "&&",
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
  [["check", "."], 2, "Name the files to check."],
  [["check", "--format", "xml", "a"], 2, "Allowed choices are"],
  [["chekc"], 2, "Did you mean check?"],
])("%j exits %i", (args, status, complaint) => {
  expect(poolkeeper(args)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(complaint) });
});

const codesIn = (args, files) =>
  JSON.parse(poolkeeper(["check", "--format", "json", ...args], { files }).stdout).map(({ code }) => code);

test("judges a file with its neighbours, unless it is to stand alone", () => {
  const tree = {
    condor_config: "LOCAL_CONFIG_DIR = /etc/condor/config.d\nMORE = ||\n",
    "config.d/a": "START = true $(MORE) $(MORE)\n",
  };
  expect(codesIn(["."], tree)).toContain("expression-syntax");
  expect(codesIn(["--standalone", "config.d/a"], tree)).toEqual([]);
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n"), []],
  ["Latin-1", (text) => Buffer.from(text, "latin1"), []],
  ["no final newline", (text) => text.trimEnd(), []],
  ["a byte-order mark", (text) => `\uFEFF${text}`, ["file-encoding"]],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le"), ["file-encoding"]],
])("a file with %s has the same findings", (_, save, more) => {
  const text = "# Zürich\nDEAMON_LIST = MASTER\nSTART = true and \\\n  false\n";
  expect(codesIn(["a"], { a: save(text) })).toEqual([...more, "misspelt-knob", "expression-syntax"]);
});

test("--fix mends round after round, and keeps everything else as it was", () => {
  const a = Buffer.from("# Zürich\r\nDEAMON_LIST = MASTER\r\nSTART = true and true or false\r\n", "latin1");
  const { status, cwd } = poolkeeper(["check", "--fix", "a"], { files: { a, b: "" } });
  expect(status).toBe(0);
  expect(readFileSync(join(cwd, "a"), "latin1")).toBe(
    "# Zürich\r\nDAEMON_LIST = MASTER\r\nSTART = true && true || false\r\n",
  );
  expect(statSync(join(cwd, "a")).mode).toBe(statSync(join(cwd, "b")).mode);
});

test("a device and a huge file are findings, and do not stop the others", () => {
  const mixed = { huge: Buffer.alloc(5 << 20), a: "DEAMON_LIST = MASTER\n" };
  expect(codesIn(["/dev/zero", "huge", "a"], mixed)).toEqual(["not-read", "not-read", "misspelt-knob"]);
});

test("prints SARIF", () => {
  const [{ tool, results }] = JSON.parse(poolkeeper(["check", "--format", "sarif", "site"], { files }).stdout).runs;
  expect(tool.driver.rules.map(({ id }) => id)).toContain(results[0].ruleId);
  expect(results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "site/config.d/10-a.conf" },
    region: { startLine: 2, startColumn: 14, endLine: 2, endColumn: 17 },
  });
});

test("--fix leaves a file whose bytes it could not keep", () => {
  const a = Buffer.concat([Buffer.from("\uFEFF"), Buffer.from("# Zürich\nDEAMON_LIST = MASTER\n", "latin1")]);
  const { stderr, cwd } = poolkeeper(["check", "--fix", "a"], { files: { a } });
  expect(stderr).toContain("Left a as it is");
  expect(readFileSync(join(cwd, "a"))).toEqual(a);
});

test("a shared line is an error if any host dies of it", () => {
  const tree = {
    condor_config: "LOCAL_CONFIG_FILE = hosts/$(HOSTNAME)\nSTART = true and false\n",
    "hosts/one": "START = true\n",
    "hosts/two": "RANK = 1\n",
  };
  expect(poolkeeper(["check", "hosts/one", "hosts/two", "condor_config"], { files: tree }).status).toBe(1);
});

test("a folder's files are each checked in their own language, or only those of one", () => {
  const mixed = {
    condor_config: "DEAMON_LIST = MASTER\n",
    "a.sub": "executable = /bin/true\nrequest_memroy = 2 GB\nqueue\n",
    "b.ad": "Cpus = 4\ncpus = 8\n",
  };
  const filesWithFindings = (...args) => {
    const { stdout } = poolkeeper(["check", "--format", "json", ...args, "."], { files: mixed });
    return [...new Set(JSON.parse(stdout).map(({ file }) => file))];
  };
  expect(filesWithFindings()).toEqual(["a.sub", "b.ad", "condor_config"]);
  expect(filesWithFindings("--language", "submit")).toEqual(["a.sub"]);
});
