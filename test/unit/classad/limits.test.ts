import { expect, test } from "vitest";
import { parseExpression } from "../../../server/src/classad/parser";
import { BeyondLimits } from "../../../server/src/classad/run";
import { evaluated } from "../../support/evaluation";

const many = (count, item) => Array(count).fill(item).join(", ");
const text = (unit, count) => `"${unit.repeat(count)}"`;

/** An ad in which `a0` is `first`, and each further attribute is made from the one before. */
function chain(length, first, next) {
  return `[a0 = ${first}; ${Array.from({ length }, (_, index) => `a${index + 1} = ${next(`a${index}`)}`).join("; ")}]`;
}

const LARGE = `[Long = ${text("a", 500_000)}; Upper = ${text("A", 500_000)}; Ads = {${many(20_000, "[]")}}]`;
const WIDE = `[${Array.from({ length: 20_000 }, (_, index) => `a${index} = 1`).join("; ")}]`;

test.each([
  ["a pattern with nested repeats", `regexp("(a+)+$", "${"a".repeat(50)}!")`],
  ["a pattern with equal choices", `regexp("^(a|a)*b", ${text("a", 50)})`],
  ["a pattern of anchors alone", `regexp("${"\\\\B".repeat(1000)}b", Long)`, LARGE],
  [
    "many large patterns",
    `sum(evalInEachContext(regexp(strcat(n, ${text("\\\\pL", 5000)}), ""), {${Array.from({ length: 100 }, (_, n) => `[n = ${n}]`).join()}}))`,
  ],
  ["a replacement that repeats the match", `regexps(".*", Long, ${text("\\\\0", 100_000)})`, LARGE],
  ["a replacement of empty groups", `replaceAll("a()", Long, ${text("\\\\1", 100_000)})`, LARGE],
  ["attributes that double the work", "a60", chain(60, "1", (a) => `${a} + ${a}`)],
  ["strings that double", "a60", chain(60, '"ab"', (a) => `strcat(${a}, ${a})`)],
  ["escapes that double", "a60", chain(60, '"\\\\"', (a) => `string(evalInEachContext(${a}, {[]}))`)],
  ["a cycle that branches and is caught", "a", "[a = {a}[0] + {a}[0]]"],
  ["deep nesting in deep references", "a300", chain(300, "1", (a) => `${"!".repeat(400)}${a}`)],
  ["a list that holds one string many times", "string(evalInEachContext(Long, Ads))", LARGE],
  ["printing such a list", "evalInEachContext(Long, Ads)", LARGE],
  ["an ad made a string many times", `strcat(${many(20_000, "MY")})`, LARGE],
  ["an ad counted many times", `sum({${many(20_000, "size(MY)")}})`, WIDE],
  ["a long string sought in a long list", `member(Long, {${many(20_000, '"b"')}})`, LARGE],
  ["long items compared", `allCompare("==", {${many(20_000, "Upper")}}, Long)`, LARGE],
  ["a list of millions", "split(a22)", chain(22, '","', (a) => `strcat(${a}, ${a})`)],
  ["wide fields in a format", `formatTime(0, ${text("%999Y", 100_000)})`],
  ["indenting a long list deeply", "unparse(a)", `[a = ${"{".repeat(400)}${many(50_000, "1")}${"}".repeat(400)}]`],
])("refuses %s", (_, expr, my) => {
  expect(() => evaluated(expr, { my })).toThrow(BeyondLimits);
});

// Each would take hours if its work grew with the square of the input.
test.each([
  ["a pattern that begins with .*", 'regexp(".*b", Long)', "false"],
  ["many separators", "size(split(Long, Upper)) + stringListSize(Long, Upper)", "2"],
  ["many options", `size(replaceAll("a", substr(Long, 0, 100000), "", Upper))`, "0"],
  ["a long malformed time", `relTime("${"1".repeat(1_000_000)}x")`, "syntax error"],
])("copes with %s", (_, expr, value) => {
  expect(evaluated(expr, { my: LARGE })).toBe(value);
});

test("gives up on a text full of strings that are never closed", () => {
  expect(parseExpression('\\"\n'.repeat(500_000), { syntax: "new" }).findings).toHaveLength(1);
});

test.each(["(?J)(?<a>x)|(?<a>y)", "(?xx)[a b]"])("the pattern %s is refused, not misread", (pattern) => {
  expect(() => evaluated(`regexp("${pattern}", "y")`)).toThrow("(?J) or (?xx)");
});
