import { expect, test } from "vitest";
import { expectFindings } from "../check";

test.each([
  "STARTD_CRON_JOBLIST = $(STARTD_CRON_JOBLIST) probe",
  "STARTD_CRON_JOBLIST = load «disk»\nSTARTD_CRON_LOAD_EXECUTABLE = /bin/load",
  "SYSTEM_PERIODIC_HOLD_NAMES = Mem «Time»\nSYSTEM_PERIODIC_HOLD_Mem = false\nSYSTEM_PERIODIC_HOLD_Time_REASON = 1",
  { condor_config: "JOB_TRANSFORM_NAMES = «Tag»\n" },
  { condor_config: "BENCHMARKS_JOBLIST = mips\n" },
  { condor_config: 'JOB_ROUTER_ROUTE_NAMES = Old\nJOB_ROUTER_ENTRIES = [ Name = "Old" ]\n' },
])("undefined-list-entry: %j", (example) => {
  expectFindings("undefined-list-entry", example);
});

test("a slip in a list is reported once, with a fix", () => {
  const route = "JOB_ROUTER_ROUTE_Cluster = UNIVERSE vanilla\n";
  const found = expectFindings("undefined-list-entry", `JOB_ROUTER_ROUTE_NAMES = «Clustr»\n${route}`);
  expect(found).toMatchObject([{ fix: { text: "Cluster" } }]);
  expectFindings("unlisted-definition", `JOB_ROUTER_ROUTE_NAMES = Clustr\n${route}`);
});

test.each([
  "JOB_TRANSFORM_Tag = SET A 1",
  "JOB_TRANSFORM_NAMES = $(JOB_TRANSFORM_NAMES) A\nJOB_TRANSFORM_a = SET A 1\n«JOB_TRANSFORM_B» = SET B 1",
  "JOB_TRANSFORM_NAMES = $(SITE_TRANSFORMS)\nJOB_TRANSFORM_B = SET B 1",
  "JOB_TRANSFORM_NAMES = A\nJOB_TRANSFORM_A = $(JOB_TRANSFORM_Common)\nJOB_TRANSFORM_Common = SET B 1",
  "if $(WANTED)\nJOB_TRANSFORM_NAMES = A\nendif\nJOB_TRANSFORM_A = SET A 1",
  'SYSTEM_PERIODIC_HOLD_NAMES = A\nSYSTEM_PERIODIC_HOLD_REASON = "x"\nSYSTEM_PERIODIC_HOLD_A_SUBCODE = 1',
  "GROUP_NAMES = physics\n«GROUP_QUOTA_DYNAMIC_phisics» = 0.5\nGROUP_QUOTA_ROUND_ROBIN_RATE = 10",
  { condor_config: "«SUBMIT_REQUIREMENT_Small» = RequestCpus < 4\n" },
])("unlisted-definition: %j", (example) => {
  expectFindings("unlisted-definition", example);
});

test.each([
  "STARTD_ATTRS = Rack",
  "IsDesktop = true\nSUBMIT_ATTRS = «IsDesktp»",
  { condor_config: "STARTD_ATTRS = «Rack», Row, Shelf, START\nSLOT1_Row = 1\nSTARTD.Shelf = 2\n" },
])("undefined-attribute-entry: %j", (example) => {
  expectFindings("undefined-attribute-entry", example);
});
