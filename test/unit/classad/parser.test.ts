import { describe, expect, test } from "vitest";
import { childrenOf } from "../../../server/src/classad/ast";
import { MAX_NESTING, parseExpression } from "../../../server/src/classad/parser";
import { printExpression } from "../../../server/src/classad/printer";
import { mark, unmark } from "../../support/marks";
import { holds, isWithin, soup } from "../../support/properties";

const valueOf = (text, syntax) => parseExpression(text, { syntax }).expr.value;

/** The text, with each operand of the outermost operator marked. */
const operandsOf = (text) => mark(text, ...childrenOf(parseExpression(text).expr));

test.each([
  "«a» || «b && c» || «d»",
  "«a - b» - «c»",
  "«a» + «b * c»",
  "«a < b» == «c < d»",
  "«a» & «b == c»",
  "«a» is «b + 1»",
  "«a» ? «b» : «c ? d : e»",
  "«a + b» ? : «c + d»",
  "«a» + «b ?: c»",
  "«a ?: b» + «c»",
  "!«a ?: b»",
  "«a» -«1»",
  "«a» * «-1»",
  "f(«a»; «b»)",
])("groups %s", (marked) => {
  expect(operandsOf(unmark(marked))).toBe(marked);
});

describe("literals", () => {
  test.each([
    ["-9223372036854775808", -(2n ** 63n)],
    ["9223372036854775808", 0n],
    ["1e3", 1000],
    [".5", 0.5],
    ["TRUE", true],
    [String.raw`"C:\new\"`, "C:\\new\\"],
    [String.raw`"say \"hi\" now"`, 'say "hi" now'],
  ])("%s in old syntax", (text, value) => {
    expect(valueOf(text, "old")).toBe(value);
  });

  test.each([
    [String.raw`"a\tb\\"`, "a\tb\\"],
    [String.raw`"\303\251"`, "é"],
    ['"side" "by side"', "sideby side"],
  ])("%s in new syntax", (text, value) => {
    expect(valueOf(text, "new")).toBe(value);
  });
});

test.each([
  ["«(»a && b", "This ( is never closed"],
  ["a && b«)»", "This ) closes nothing"],
  ["a &«&»", "Expected a value, but the expression ends here"],
  ["a && «||» b", "Expected a value, but found ||"],
  ["{1, 2,«}»", "Expected a value, but found }"],
  ["f(a, «)»", "Expected a value, but found )"],
  ["[;«]»", "Expected an attribute name"],
  ["a «b»", "Expected an operator, but found b"],
  ["f(a «b»)", "Expected a comma or ), but found b"],
  ["a ? «b»", "Expected the : that belongs to the ?"],
  ['Owner «=» "ann"', "Write == instead"],
  ["a «AND» b", "Write && instead"],
  ["a «=>» 1", "Write >= instead"],
  ["a «# why»", "# does not start a comment"],
  ["a == «“ann”»", "straight quotes"],
  ["a ==«\u00a0»1", "This is a no-break space (U+00A0). Type a plain space"],
  ["a «≥» 1", "Type a plain >= instead"],
  ["a ==«\u0001»1", "U+0001 cannot stand outside a string"],
  ['a == «"ann»', "never closed"],
  ["Memory > «2GB»", "Numbers take no unit"],
  ["«2.1.0»", "put it in double quotes"],
  ["«010»", "cannot start with 0"],
  ["[a = 1 «b» = 2]", "Expected ; between attributes"],
])("explains %s", (marked, message) => {
  const text = unmark(marked);
  const { findings } = parseExpression(text);
  expect(mark(text, ...findings.map(({ span }) => span))).toBe(marked);
  expect(findings[0].message).toContain(message);
});

test("goes on after a fault, and finds the next", () => {
  const { expr, findings } = parseExpression("(a > ) && Memory > 5 && f(1, , 2)");
  expect(findings).toHaveLength(2);
  expect(printExpression(expr.operands[1])).toBe("Memory > 5");
});

test.each(["(", "!", "f(", "{", "[a=", "a ? b : ", "a ?: ", "a + ", "a."])("refuses endless %s", (step) => {
  const { findings } = parseExpression(`${step.repeat(100_000)}a`);
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining(`more than ${MAX_NESTING} deep`)]);
});

test("a long run of clauses is not nesting", () => {
  const { expr, findings } = parseExpression(Array(50_000).fill('Machine == "a"').join(" || "));
  expect(findings).toEqual([]);
  expect(expr.operands).toHaveLength(50_000);
});

const FRAGMENTS = [..."()[]{}?:;,.!-+*/=<>\"'\\# \n", "a", "f(", "1", "0.5", "&&", "||", "?:", "is", "true", "/*"];
const nodesOf = (expr) => [expr, ...childrenOf(expr).flatMap(nodesOf)];

test.each(["old", "new"])("never throws, and keeps its spans within the text, in %s syntax", (syntax) => {
  holds(soup(FRAGMENTS), (text) => {
    const { expr, findings } = parseExpression(text, { syntax });
    return [...nodesOf(expr), ...findings.map(({ span }) => span)].every((span) => isWithin(span, text));
  });
});
