import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ClassAd } from "../../../server/src/classad/ad";
import { adsToJson } from "../../../server/src/classad/json";
import { parseJson } from "../../../server/src/classad/json-parser";
import { layOut } from "../../../server/src/classad/layout";
import { parseExpression } from "../../../server/src/classad/parser";
import { printExpression } from "../../../server/src/classad/printer";
import { Dice } from "../../support/dice.mjs";
import { Expressions } from "../../support/expressions";
import { holds } from "../../support/properties";

const trees = (syntax) =>
  fc
    .integer()
    .map((seed) => new Expressions(new Dice(seed), syntax).any(4))
    .map((text) => parseExpression(text, { syntax }))
    .filter(({ findings }) => findings.length === 0)
    .map(({ expr }) => expr);

function withoutSpans(node) {
  if (typeof node !== "object") return node;
  const entries = Object.entries(node).filter(([key]) => key !== "start" && key !== "end");
  return Object.fromEntries(entries.map(([key, value]) => [key, withoutSpans(value)]));
}

describe.each(["old", "new"])("in %s syntax", (syntax) => {
  function expectToRead(text, expr) {
    expect(withoutSpans(parseExpression(text, { syntax })), text).toEqual(withoutSpans({ expr, findings: [] }));
  }

  test("printing and parsing changes nothing", () => {
    holds(trees(syntax), (expr) => expectToRead(printExpression(expr, syntax), expr));
  });

  test("laying out and parsing changes nothing, at any width", () => {
    holds(fc.tuple(trees(syntax), fc.nat(100)), ([expr, width]) => expectToRead(layOut(expr, width, syntax), expr));
  });
});

test("writing and reading JSON changes nothing", () => {
  holds(trees("new"), (expr) => {
    const { items } = parseJson(adsToJson([ClassAd.from([["a", expr]])])).expr;
    expect(withoutSpans(items[0].attributes[0].value)).toEqual(withoutSpans(expr));
  });
});

test("a long expression is laid out by clause", () => {
  const { expr } = parseExpression('Memory > 1024 && (Owner == "ann" || Owner == "bob")');
  expect(layOut(expr, 30).split("\n")).toEqual([
    "Memory > 1024 &&",
    "(",
    '  Owner == "ann" ||',
    '  Owner == "bob"',
    ")",
  ]);
});
