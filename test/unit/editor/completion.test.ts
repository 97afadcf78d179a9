import { expect, test } from "vitest";
import { complete } from "../../../server/src/editor";
import { at, ROOT } from "./support";

const offered = (example, options) => complete(...at(example, options)).map(({ label }) => label);

test.each([
  ["A = 1\nNEGOTIATOR_INT‸", "NEGOTIATOR_INTERVAL", "KeyboardIdle"],
  ["‸", "include", "KeyboardIdle"],
  ["SCHEDD.MAX‸ = 1", "MAX_JOBS_RUNNING", "include"],
  ["START = ‸", "KeyboardIdle", "NEGOTIATOR_INTERVAL"],
  ["START = ‸", "ifThenElse", "NEGOTIATOR_INTERVAL"],
  ["START = true && \\\r\n  Key‸", "KeyboardIdle", "NEGOTIATOR_INTERVAL"],
  ["START @=end\n  true &&\n  ‸\n@end\n", "KeyboardIdle", "NEGOTIATOR_INTERVAL"],
  ["if false\n  START = ‸\nendif\n", "KeyboardIdle", "NEGOTIATOR_INTERVAL"],
  ["START = TARGET.‸", "RequestMemory", "KeyboardIdle"],
  ["START = my.Key‸", "KeyboardIdle", "RequestMemory"],
  ["SYSTEM_PERIODIC_HOLD = Job‸", "JobStatus", "KeyboardIdle"],
  ['START = State == "‸"', "Claimed", "KeyboardIdle"],
  ["START = State =?= ‸", '"Claimed"', "Claimed"],
  ["SYSTEM_PERIODIC_HOLD = JobStatus == ‸", "5", '"5"'],
  ["INNER = TARGET.‸\nOUTER = $(INNER)\nSTART = $(OUTER)", "RequestMemory", "KeyboardIdle"],
  ["Rack = 1\nSTARTD_ATTRS = Rack\nSTART = MY.‸", "Rack", "RequestMemory"],
  ["Rack = 1\nSTARTD_ATTRS = ‸", "Rack", "START"],
  ["OURS = 1\nSTART = $(O‸)", "OURS", "KeyboardIdle"],
  ["A = $INT(‸", "DETECTED_MEMORY", "KeyboardIdle"],
  ["A = $‸", "SUBSTR", "START"],
  ["USE_SHARED_PORT = ‸", "false", "START"],
  ["SEC_DEFAULT_AUTHENTICATION = ‸", "REQUIRED", "true"],
  ["DAEMON_LIST = MASTER, ‸", "SCHEDD", "SHADOW"],
  ["use ‸", "ROLE", "START"],
  ["use role : Submit, ‸", "Execute", "GPUs"],
  ["include ‸", "ifexist", "START"],
  ["A = 1\nif ‸", "defined", "START"],
  ["OURS = 1\nif defined ‸\nendif\n", "OURS", "version"],
  ["JOB_TRANSFORM_A @=end\n  ‸\n@end\n", "EVALSET", "START"],
  ["JOB_TRANSFORM_A @=end\n  SET X ‸\n@end\n", "RequestMemory", "KeyboardIdle"],
])("%j offers %s and not %s", (marked, wanted, unwanted) => {
  expect(offered(marked)).toContain(wanted);
  expect(offered(marked)).not.toContain(unwanted);
});

test.each(["# STA‸", 'START = Owner == "a‸', "UID_DOMAIN = a b‸", "A = $$(‸", "A = $ENV(‸", "UNUSED = Key‸"])(
  "%j offers nothing",
  (marked) => expect(offered(marked)).toEqual([]),
);

test("another file's macros are offered", () => {
  expect(offered({ condor_config: `${ROOT}OURS = 1\n`, "config.d/a": "A = $(‸" })).toContain("OURS");
});

test("the knobs are the release's and the site's", () => {
  expect(offered("‸", { release: "8.8.0" })).toContain("VMWARE_PERL");
  expect(offered("‸")).not.toContain("VMWARE_PERL");
  expect(offered("TIER = ‸", { site: { knobs: { TIER: { choices: ["gold"] } } } })).toEqual(["gold"]);
});
