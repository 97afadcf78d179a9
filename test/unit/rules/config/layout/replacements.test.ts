import { expect, test } from "vitest";
import { expectFindings } from "../check";

const files = (first, second) => ({ "config.d/10-a.conf": `${first}\n`, "config.d/20-b.conf": `${second}\n` });

test.each([
  "ALLOW_READ = a.example.org\n«ALLOW_READ» = b.example.org",
  "ALLOW_READ = *\nALLOW_READ = b.example.org",
  "STARTD_ATTRS = A\nSTARTD_ATTRS = A B",
  "STARTD_ATTRS = A\nSTARTD_ATTRS =\nSTARTD_ATTRS = B",
  "STARTD_ATTRS = A\nSTARTD_ATTRS = $(ELSEWHERE)",
  "FLOCK_TO = a\nif true\nFLOCK_TO = b\nendif",
  "use ROLE : Execute\n«DAEMON_LIST» = MASTER SCHEDD",
  "use ROLE : Execute\nDAEMON_LIST = MASTER STARTD SCHEDD",
  files("STARTD_ATTRS = $(STARTD_ATTRS) A", "«STARTD_ATTRS» = B"),
  files("DAEMON_LIST = MASTER STARTD", "DAEMON_LIST = MASTER"),
  files("COLLECTOR_HOST = a", "COLLECTOR_HOST = b"),
  files("ALLOW_WRITE = a", "ALLOW_WRITE = b"),
])("list-replaced: %j", (example) => {
  expectFindings("list-replaced", example);
});

test.each([
  "«A» = 1\nA = 2",
  "A = 1\nA = 1",
  "A = 1\nA = $(A) + 1",
  "A = 1\nif true\nA = 2\nendif",
  "A = 1\nB = $(A)\nif $(B)\nendif\nA = 0",
  "A = 1\nSCHEDD.A = $(A) + 1\nA = 2",
  "FLOCK_TO = a\nFLOCK_TO = b",
  files("A = 1", "if $(ELSEWHERE)\nA = 2\nendif"),
])("overridden-setting: %j", (example) => {
  expectFindings("overridden-setting", example);
});

test("an overridden setting names the line that wins", () => {
  const [{ message }] = expectFindings("overridden-setting", files("«A» = 1", "B = 1\nA = 2"));
  expect(message).toContain("line 2 of 20-b.conf");
});
