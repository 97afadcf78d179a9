import { expect, test } from "vitest";
import { expectFindings } from "../check";

test.each([
  "ALLOW_CONFIG = root@cm.example.org, «*/*»",
  "ANYONE = «*@*»\nSCHEDD.ALLOW_ADMINISTRATOR = $(ANYONE)",
  "ALLOW_DAEMON = condor@*/*, *@example.org, *.example.org",
  "ALLOW_DAEMON = *\nALLOW_DAEMON = condor@example.org",
  "ALLOW_READ = *\nALLOW_WRITE = *",
])("open-access: %j", (text) => {
  expectFindings("open-access", text);
});

test.each([
  ["use SECURITY : Strong\nALLOW_ADMINISTRATOR = «*»", "warning"],
  ["use SECURITY : Strong\nALLOW_ADVERTISE_STARTD = «*»", "information"],
  ["use SECURITY : Strong\nSEC_DAEMON_AUTHENTICATION_METHODS = CLAIMTOBE\nALLOW_ADVERTISE_STARTD = «*»", "warning"],
  ["ALLOW_NEGOTIATOR = «*»", "information"],
  [{ condor_config: "ALLOW_NEGOTIATOR = «*»" }, "warning"],
  ["DENY_DAEMON = *@unmapped\nALLOW_DAEMON = «*»", "information"],
])("open-access weighs authentication and denials: %j", (text, severity) => {
  expect(expectFindings("open-access", text)).toMatchObject([{ severity }]);
});

test.each([
  ["ALLOW_WRITE = a", {}],
  [{ condor_config: "SCHEDD.ALLOW_WRITE = a\n" }, {}],
  ["«ALLOW_WRITE_COLLECTOR» = a", {}],
  [{ condor_config: "ALLOW_WRITE = a\n" }, { release: "8.8.0" }],
  [{ condor_config: "ALLOW_WRITE = a\nALLOW_ADVERTISE_STARTD = b\n" }, {}],
  [{ condor_config: "use SECURITY : Host_Based\nALLOW_WRITE_STARTD = a\n" }, {}],
])("write-is-not-daemon: %j %j", (example, options) => {
  expectFindings("write-is-not-daemon", example, options);
});

test.each([
  "«IN_LOWPORT» = 9700\nIN_HIGHPORT = 9600",
  "«LOWPORT» = 1000\nHIGHPORT = 2000",
  "LOWPORT = 9600\nHIGHPORT = 9700\n«SCHEDD.HIGHPORT» = 9500",
  "LOWPORT = 9600",
  "LOWPORT = 9600\nHIGHPORT = $(ELSEWHERE)",
  { condor_config: "«OUT_HIGHPORT» = 9700\n" },
])("port-range: %j", (example) => {
  expectFindings("port-range", example);
});
