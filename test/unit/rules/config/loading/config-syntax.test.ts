import { expect, test } from "vitest";
import { expectFindings } from "../check";

test.each([
  "A = b,\n  «c, d»\n",
  "«MY-NAME» = 1",
  "«A@»=end",
  "«if true»\nA = 1",
  "[Section]\n$(ROLE)_NAME = x",
  "A = 1\n«  B = 2»",
])("judges %j", (marked) => expectFindings("config-syntax", marked));

test.each(["START«\u00a0»= True", "«\u00a0\u00a0»START = True", "use«\u00a0»ROLE : Execute", "A = 1\n«\u00a0»\n"])(
  "names the no-break space in %j",
  (marked) => {
    const [{ message, fix }] = expectFindings("config-syntax", marked);
    expect(message).toContain("no-break space");
    expect(fix.text).toMatch(/^ +$/);
  },
);
