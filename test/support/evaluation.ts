import { NEWEST } from "../../server/src/catalog/release";
import { ClassAd } from "../../server/src/classad/ad";
import { Evaluator } from "../../server/src/classad/evaluator";
import { parseExpression } from "../../server/src/classad/parser";
import { printValue } from "../../server/src/classad/printer";
import { Scope } from "../../server/src/classad/value";

/** Noon on Thursday 4 July 2024, in UTC. */
export const HOST = { release: NEWEST, now: () => 1_720_094_400, utcOffset: () => 0, random: () => 0.5 };

/** The printed value of an expression, or "syntax error". The ads are bracketed text. */
export function evaluated(expr, { my = "[]", target = "[]", syntax = "new", host = HOST, print = printValue } = {}) {
  const { release } = host;
  const parsed = parseExpression(expr, { syntax, release });
  const ads = [my, target].map((text) => parseExpression(text, { syntax: "new", release }));
  if ([parsed, ...ads].some(({ findings }) => findings.length > 0)) return "syntax error";
  const scope = Scope.of(...ads.map((ad) => ClassAd.fromRecord(ad.expr)));
  return print(new Evaluator(host).evaluate(parsed.expr, scope));
}
