import { expect, test } from "vitest";
import { expectFindings } from "../check";

const check = (marked) => expectFindings("expression-syntax", marked);

test.each([
  "START = «(»KeyboardIdle > 900 && LoadAvg < 0.3",
  "STARTD.start = true «# for now»",
  "START = KeyboardIdle > $(MINUTE) && \\\n  LoadAvg «=» 0",
  'IS_ADMIN = «(»Owner == "root"\nSTART = $(IS_ADMIN) || true\nRANK = $(IS_ADMIN)',
  "START = true «$(MINUTE)»",
  "START = $(START) && «)»",
  "START = «(»$(SET_ELSEWHERE) && true",
])("flags %j", (marked) => check(marked));

test.each([
  "START = $(START) && KeyboardIdle > $(LATER)\nLATER = 5",
  "START = true $(SET_ELSEWHERE)",
  "if defined X\nMORE = && false\nelse\nMORE = true\nendif\nSTART = true $(MORE)",
  "START =",
  "DEFAULT_CONTAINER_IMAGE = docker://debian",
  "CONDOR_ADMIN = (not an expression",
])("accepts %j", (text) => check(text));

test("offers the fix where the text was typed", () => {
  expect(check("BOTH = a «and» b\nSTART = $(BOTH)")[0].fix.text).toBe("&&");
});

test.each([
  ["START = Cpus «≥» 2", ">="],
  ["START = Cpus >«\u00a0»2", " "],
])("mends the pasted character in %j", (marked, plain) => {
  expect(check(marked)[0].fix.text).toBe(plain);
});

test.each([
  ["PREEMPTION_RANK = «(»1", "error"],
  ["SYSTEM_PERIODIC_HOLD = «(»1", "warning"],
  ["START = «(»1\nSTART = true", "warning"],
])("%j is an error only if a daemon dies of it", (marked, severity) => {
  expect(check(marked)[0].severity).toBe(severity);
});

test("judges a value that grows as a whole", () => {
  check("START = (Cpus > 1\nSTART = $(START) && true)");
});

test("follows a macro into a template", () => {
  check("use POLICY : Desktop\nStartIdleTime = 15 «minutes»\n");
});
