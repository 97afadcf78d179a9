import { printExpression } from "../../../classad/printer";
import { Scope, truthOf } from "../../../classad/value";
import { clausesOf } from "../../../match/clauses";
import { countMissing } from "../../../match/missing";
import { count } from "../../../text/wording";
import { changesTo, type Offers } from "../offers";
import type { Cause, Situation } from "../situation";

/** The job's own requirements rule out every slot. */
export const noMatch: Cause = (situation) => {
  const { offers } = situation;
  if (!offers || offers.all.length === 0 || offers.wanted.length > 0) return undefined;
  const clauses = countEmptied(situation, offers);
  const impossible = clauses.find(({ alone }) => alone === 0);
  const culprit = impossible ?? clauses.find(({ together }) => together === 0);
  const changes = changesTo(offers);
  const narrowing = clauses.filter(({ alone }) => alone < offers.all.length);
  return {
    cause: "no-match",
    certain: true,
    answer: `No slot can ever match it: none meets ${culprit?.text ?? "its requirements"}${impossible ? "" : " together with the clauses before that"}.`,
    evidence: narrowing.map(({ text, alone, unknown }) => {
      const note = unknown.length > 0 ? ` Neither the job nor any slot has ${unknown.join(", ")}.` : "";
      return `${text} is true for ${alone} of ${count(offers.all.length, "slot")}.${note}`;
    }),
    cures: changes.length > 0 ? changes : ["Change its requirements, or add a machine that meets them."],
  };
};

/** Slots are taken as empty, so that a clause is not blamed for what running jobs use. */
function countEmptied({ job, evaluator }: Situation, { all }: Offers) {
  const scopes = all.map(({ vacated }) => Scope.of(job, vacated));
  let left = new Set(scopes);
  return clausesOf(job).map(({ expr }) => {
    const evaluate = evaluator.prepare(expr);
    const met = scopes.filter((scope) => truthOf(evaluate(scope)) === true);
    left = new Set(met.filter((scope) => left.has(scope)));
    const cases = met.length > 0 ? [] : scopes.map((scope) => [expr, scope] as const);
    const unknown = countMissing(cases, evaluator).filter(({ slots }) => slots === scopes.length);
    return {
      text: printExpression(expr),
      alone: met.length,
      together: left.size,
      unknown: unknown.map(({ attribute }) => attribute),
    };
  });
}
