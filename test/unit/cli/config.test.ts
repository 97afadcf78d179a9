import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { poolkeeper } from "../../support/command";

const files = {
  condor_config:
    "use ROLE : Submit\nLOCAL_CONFIG_DIR = /etc/condor/config.d\nRESERVED_MEMORY = $(DETECTED_MEMORY) / 8\n",
  "config.d/10": "\nDAEMON_LIST = $(DAEMON_LIST) STARTD\nSCHEDD.A = $(MINUTE)\n",
};
const config = (args, changes) =>
  poolkeeper(["config", "--file", "condor_config", ...args], { files: { ...files, ...changes } });

test("gives each name as it was asked for, with its place", () => {
  const { stdout, cwd } = config(["--format", "json", "--subsystem", "SCHEDD", "a", "NONE", "RESERVED_MEMORY"]);
  expect(JSON.parse(stdout)).toEqual({
    a: { value: "60", raw: "$(MINUTE)", file: join(cwd, "config.d/10"), line: 3 },
    NONE: { value: null, raw: null, file: null, line: null },
    RESERVED_MEMORY: expect.objectContaining({ value: "<DETECTED_MEMORY> / 8", unknown: true }),
  });
});

test("shows who set a value, and on top of what", () => {
  expect(config(["DAEMON_LIST"]).stdout).toMatch(
    /^DAEMON_LIST = MASTER SCHEDD STARTD\n {2}# set by config.d\/10:2: .*\n {2}# extending condor_config:1 \(use ROLE:Submit\)/,
  );
});

test("takes an example machine", () => {
  expect(config(["--machine", "DETECTED_MEMORY=64", "RESERVED_MEMORY"]).stdout).toContain("= 64 / 8\n");
});

test("exits 1, and says where, if HTCondor would refuse the tree", () => {
  const result = config(["A"], { "config.d/20": "if true\n" });
  expect(result).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("config.d/20:1: This if is never closed"),
  });
});

test("runs no command, and says so", () => {
  const commands =
    "include command : /bin/touch one\ninclude : /bin/touch two |\nLOCAL_CONFIG_FILE = /bin/touch three |\n";
  const { status, stderr, cwd } = config(["A"], { "config.d/20": commands });
  expect([status, stderr.match(/this command is never run/g).length]).toEqual([0, 3]);
  expect(["one", "two", "three"].filter((name) => existsSync(join(cwd, name)))).toEqual([]);
});

test("names what it could not read, and does not vouch for a name that it might set", () => {
  const files = { condor_config: "LOCAL_CONFIG_DIR = /etc/condor/config.d\n" };
  expect(poolkeeper(["config", "--file", "condor_config", "A"], { files })).toMatchObject({
    stdout: "A is not set, unless by something that was not read\n",
    stderr: expect.stringContaining("condor_config:1: /etc/condor/config.d cannot be read here"),
  });
});
