import type { ClassAd } from "../classad/ad";
import type { Expr } from "../classad/ast";
import type { Evaluator } from "../classad/evaluator";
import { printExpression } from "../classad/printer";
import { Scope, truthOf, UNDEFINED } from "../classad/value";
import { clausesOf } from "./clauses";
import { countMissing, type Missing } from "./missing";

/** A clause by which slots refuse the job. A slot may have several. */
export interface Refusal {
  /** Where the slots have the clause, such as `START`. */
  readonly attribute: string;
  readonly text: string;
  readonly slots: number;
  /** Of those, where it is undefined and not false. */
  readonly undefined: number;
  readonly missing: readonly Missing[];
  /** The names of the slots. */
  readonly names: readonly string[];
}

/** The clause that most slots refuse by is first. */
export function refusalsOf(job: ClassAd, offers: readonly ClassAd[], evaluator: Evaluator): Refusal[] {
  const groups = new Map<string, { attribute: string; text: string; names: string[]; lacking: [Expr, Scope][] }>();
  const texts = new Map<Expr, string>();
  for (const offer of offers) {
    const scope = Scope.of(offer, job);
    for (const { expr, attribute } of clausesOf(offer)) {
      const truth = truthOf(evaluator.evaluate(expr, scope));
      if (truth === true) continue;
      const text = texts.get(expr) ?? printExpression(expr);
      texts.set(expr, text);
      const key = `${attribute.toLowerCase()} ${text}`;
      const group = groups.get(key) ?? { attribute, text, names: [], lacking: [] };
      groups.set(key, group);
      group.names.push(offer.string("Name") ?? "");
      if (truth === UNDEFINED) group.lacking.push([expr, scope]);
    }
  }
  return [...groups.values()]
    .map(({ attribute, text, names, lacking }) => {
      return {
        attribute,
        text,
        slots: names.length,
        undefined: lacking.length,
        missing: countMissing(lacking, evaluator),
        names,
      };
    })
    .sort((a, b) => b.slots - a.slots);
}
