/** Functions that choose what is evaluated, or where. */
import type { Expr } from "../ast";
import { toText } from "../convert";
import { bindingOf, isSpecialName, outermost, rootOf } from "../lookup";
import { parseExpression } from "../parser";
import type { Run } from "../run";
import { ERROR, List, Scope, truthOf, UNDEFINED, type Value } from "../value";
import { type Builtin, type Builtins, unary } from "./builtin";

export const CONTROL: Builtins = {
  ifThenElse: ({ args: [condition, whenTrue, whenFalse], start, end }, compile) =>
    condition && whenTrue && whenFalse
      ? compile({ kind: "conditional", start, end, condition, whenTrue, whenFalse })
      : () => ERROR,
  debug: unary((value) => value),
  eval: unary((value, run, scope) => {
    const text = toText(value);
    if (typeof text !== "string") return ERROR;
    run.spend(text.length);
    const { expr, findings } = parseExpression(text, { syntax: "new", release: run.host.release });
    return findings.length > 0 ? ERROR : run.follow(expr, scope);
  }),
  evalInEachContext: inEachContext((values) => (values ? List.of(values) : UNDEFINED)),
  countMatches: inEachContext((values = []) => BigInt(values.filter((value) => truthOf(value) === true).length)),
};

/** `conclude` gets nothing if the list is undefined. */
function inEachContext(conclude: (values?: readonly Value[]) => Value): Builtin {
  return ({ args: [written, ads] }) =>
    (scope, run) => {
      if (!written || !ads) return ERROR;
      // An attribute is not evaluated where it stands: its expression is, in each ad.
      const binding = bindingOf(written, scope, run);
      const expr = binding?.expr ?? written;
      // HTCondor then goes on from the ad where its search for that attribute ended.
      const here = binding?.scope ?? endOfVainSearch(written, scope, run);
      const list = run.attempt(ads, ads.kind === "list" ? scope : here);
      if (list === UNDEFINED) return conclude();
      if (!(list instanceof List)) return ERROR;
      const contexts = list.items.map((item) => {
        if ("value" in item) return item.value;
        // An ad that is written in the list stays nested where it was written.
        return run.attempt(item.expr, item.expr.kind === "record" ? (list.home ?? here) : here);
      });
      return conclude(contexts.map((context) => evaluateIn(context, expr, run)));
    };
}

function endOfVainSearch(written: Expr, scope: Scope, run: Run): Scope {
  if (written.kind !== "reference" && written.kind !== "select") return scope;
  const start = written.kind === "select" ? run.attempt(written.from, scope) : scope;
  return start instanceof Scope && !isSpecialName(written.name.text) ? rootOf(start) : scope;
}

function evaluateIn(context: Value | undefined, expr: Expr, run: Run): Value {
  if (!(context instanceof Scope)) return context === UNDEFINED ? UNDEFINED : ERROR;
  // Here, unlike elsewhere, a nested ad falls back on the other side of the match.
  return run.attempt(expr, new Scope(context.ad, context.parent, outermost(context).partner)) ?? ERROR;
}
