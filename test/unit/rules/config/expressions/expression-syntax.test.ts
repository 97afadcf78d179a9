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
  "CONDOR_ADMIN = (not an expression",
])("accepts %j", (text) => check(text));

test("offers the fix where the text was typed", () => {
  expect(check("BOTH = a «and» b\nSTART = $(BOTH)")[0].fix.text).toBe("&&");
});
