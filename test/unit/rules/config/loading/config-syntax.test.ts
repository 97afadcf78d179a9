import { test } from "vitest";
import { expectFindings } from "../check";

test.each([
  "A = b,\n  «c, d»\n",
  "«MY-NAME» = 1",
  "«A@»=end",
  "«if true»\nA = 1",
  "[Section]\n$(ROLE)_NAME = x",
  "A = 1\n«  B = 2»",
])("judges %j", (marked) => expectFindings("config-syntax", marked));
