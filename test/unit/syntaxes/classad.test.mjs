import { expect, test } from "vitest";
import { loadTokenizer } from "./tokenize.mjs";

const scoped = await loadTokenizer("source.classad");

test.each([
  [
    "constants in any case",
    "TRUE || undefined || Error || TrueLoad",
    "constant.language",
    ["TRUE", "undefined", "Error"],
  ],
  ["numbers", "1 + 2.5 * .5 - 1e-3 + Slot1", "constant.numeric", ["1", "2.5", ".5", "1e-3"]],
  ["operators, whole", "a =?= b && c =!= d ?: e >>> f", "keyword.operator", ["=?=", "&&", "=!=", "?:", ">>>"]],
  ["word operators", "a is b || island isnt c", "keyword.operator.expression", ["is", "isnt"]],
  ["calls", "ifThenElse(a, time (), b)", "support.function", ["ifThenElse", "time"]],
  ["scopes", "MY.a + target.b + Army.c", "variable.language", ["MY", "target"]],
  ["attributes", "MY.Cpus + Memory + 'odd name'", "variable.other", ["Cpus", "Memory", "'odd name'"]],
  ["escapes", String.raw`"a\"b\101"`, "constant.character", [String.raw`\"`, String.raw`\101`]],
  ["comments, outside strings", '"http://a" // b', "comment", ["// b"]],
  ["block comments", "1 /* 2\n3 */ 4", "constant.numeric", ["1", "4"]],
  ["an unclosed string ends with its line", '"a 1\n2', "constant.numeric", ["2"]],
])("%s", (_, text, scope, pieces) => {
  expect(scoped(text, scope)).toEqual(pieces);
});
