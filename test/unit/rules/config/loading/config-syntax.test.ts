import { test } from "vitest";
import { expectFindings } from "../check";

test.each(["A = b,\n  «c, d»", "«MY-NAME» = 1", "«A@»=end", "«if true»\nA = 1", "[Section]\n$(ROLE)_NAME = x"])(
  "judges %j",
  (marked) => expectFindings("config-syntax", marked),
);
