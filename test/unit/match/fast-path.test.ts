// Reading only some attributes, splitting into clauses and remembering verdicts must all go unnoticed.
import fc from "fast-check";
import { expect, test } from "vitest";
import { readAds } from "../../../server/src/classad/ad-reader";
import { parseExpression } from "../../../server/src/classad/parser";
import { Scope, truthOf } from "../../../server/src/classad/value";
import { analyse } from "../../../server/src/match/analysis";
import { projectionFor } from "../../../server/src/match/slots";
import { holds } from "../../support/properties";
import { evaluator, matcherFor } from "./pool";

const name = fc.constantFrom("A", "B", "C", "D", "Start", "Requirements");
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("true", "true", "false", "0", "3", '"x"', "undefined"),
    fc.tuple(fc.constantFrom("", "MY.", "TARGET.", "TARGET."), name).map((parts) => parts.join("")),
    fc
      .tuple(fc.constantFrom('eval("$")', 'TARGET["$"]', "[x = $].x", "isUndefined($)"), name)
      .map(([form, n]) => form.replace("$", n)),
    fc
      .tuple(tie("expression"), fc.constantFrom("&&", "&&", "||", "=!=", ">="), tie("expression"))
      .map((parts) => `(${parts.join(" ")})`),
  ),
}));
const attributes = fc.dictionary(name, expression);
const long = (ad) =>
  `${Object.entries({ Other: 1, Requirements: "true", ...ad })
    .map((entry) => `${entry.join(" = ")}\n`)
    .join("")}\n`;
const dump = fc.array(attributes, { minLength: 1, maxLength: 5 }).map((ads) => ads.map(long).join(""));

function plainCounts(job, slots) {
  const { expr } = parseExpression("MY.Requirements");
  const accepts = (my, target) => truthOf(evaluator().evaluate(expr, Scope.of(my, target))) === true;
  const wanted = slots.filter((slot) => accepts(job, slot));
  return { rejectedByJob: slots.length - wanted.length, matching: wanted.filter((slot) => accepts(slot, job)).length };
}

test("a projected dump gives the analysis of the whole one", () => {
  holds(
    fc.tuple(attributes, dump),
    ([ad, text]) => {
      const [job] = readAds(long(ad));
      const projected = analyse(job, matcherFor(readAds(text, { projection: projectionFor(job) })));
      expect(projected).toEqual(analyse(job, matcherFor(readAds(text))));
      expect(projected).toMatchObject(plainCounts(job, readAds(text)));
    },
    400,
  );
});

test("a job that is edited again and again is counted as if it were new", () => {
  holds(
    fc.tuple(attributes, fc.array(fc.tuple(name, expression), { maxLength: 6 }), dump),
    ([first, edits, text]) => {
      const slots = readAds(text);
      const matcher = matcherFor(slots);
      const ad = { ...first };
      for (const [attribute, value] of [["Other", "1"], ...edits]) {
        ad[attribute] = value;
        const [job] = readAds(long(ad));
        expect(matcher.tally(job)).toMatchObject(plainCounts(job, slots));
      }
    },
    400,
  );
});
