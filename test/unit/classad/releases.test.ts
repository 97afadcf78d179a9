import { expect, test } from "vitest";
import { parseRelease } from "../../../server/src/catalog/release";
import { evaluated, HOST } from "../../support/evaluation";

const valueIn = (version, expr) => evaluated(expr, { host: { ...HOST, release: parseRelease(version) } });

test.each([
  ['stringListSubsetMatch("a", "a")', "10.0.5", "error", "10.0.6", "true"],
  ['stringListMember("a", Missing)', "10.0.5", "error", "10.0.6", "false"],
  ['stringListIMember(Missing, "a")', "10.5.0", "error", "10.6.0", "false"],
  ["9223372036854775808", "23.2.0", "9223372036854775807", "23.3.0", "0"],
  ["-9223372036854775809", "23.2.0", "-9223372036854775808", "23.3.0", "0"],
  ['relTime("1:30")', "23.6.2", 'relTime("01:30")', "23.7.2", "90.0"],
  ['relTime("long")', "23.6.2", "error", "23.7.2", "syntax error"],
  ['absTime("soon")', "23.6.2", "error", "23.7.2", "syntax error"],
  ["2K", "23.8.1", "2048.0", "23.9.6", "syntax error"],
  ["1 ?: 2 + 10", "23.9.6", "1", "23.10.1", "11"],
])("%s: in %s it is %s, and in %s it is %s", (expr, earlier, before, later, after) => {
  expect([valueIn(earlier, expr), valueIn(later, expr)]).toEqual([before, after]);
});
