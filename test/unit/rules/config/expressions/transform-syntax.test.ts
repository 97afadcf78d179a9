import { test } from "vitest";
import { expectFindings } from "../check";

const transform = (body) => `LIMIT = 4 +\nJOB_TRANSFORM_NAMES = T\nJOB_TRANSFORM_T @=end\n${body}\n@end\n`;
const check = (marked) => expectFindings("transform-syntax", transform(marked));

test.each([
  "«SETT» Big true",
  "«SET Big»",
  "SET Big «(»RequestCpus > 8",
  "SET Big true «# for now»",
  "«if» defined MY.Big\nSET Small false",
  "«endif»",
  "REQUIREMENTS RequestCpus > «$(LIMIT)»",
  "«Requirements» = RequestCpus > 8",
  "COPY «/^(Big/» Old\\1",
  "[ set_Big = true «set_Small» = false ]",
])("flags %j", (marked) => check(marked));

test.each([
  "set Big = RequestCpus == 8\nDEFAULT Small, false\nDELETE /^Old .*/i\nTRANSFORM",
  "LIMIT = 4\nEVALSET Big RequestCpus > $(LIMIT)",
  "EVALMACRO big RequestCpus > 8\nif $(big)\nSET Big $(MY.Size) + $INT(big)\nelse\nendif",
  "note @=text\nany words\n@text",
  '[ Requirements = TARGET.Owner == "ann"; eval_set_Big = RequestCpus > 8; ]',
])("accepts %j", (text) => check(text));

test.each([
  "EVALSET Big «RequestMemroy» > 8",
  "SET Weighting 2\nEVALSET Big «Weigthing» > 1",
  "SET RequestCpu 2\nEVALSET Big RequestCpu > 1",
  "[ eval_set_Big = TARGET.«RequestMemroy» > 8 ]",
])("checks the attributes in %j", (marked) => expectFindings("misspelt-attribute", transform(marked)));
