/** What tells one ad from the others: a name, or a job's id. Both ignore case, as `==` does. */
import type { ClassAd } from "../../classad/ad";
import { type Expr, withoutParentheses } from "../../classad/ast";
import { parseExpression } from "../../classad/parser";
import { lowerAscii } from "../../text/bytes";

export const IDENTITY_ATTRIBUTES = ["Name", "ClusterId", "ProcId"];

export interface Identity {
  readonly name?: string;
  readonly jobId?: string;
}

export function identityOf(ad: ClassAd): Identity {
  return identity(ad.string("Name"), ad.number("ClusterId"), ad.number("ProcId"));
}

/** What a constraint such as `Name == "a"` or `ClusterId == 1 && ProcId == 2` demands, whatever else it does. */
export function identityIn(constraint: string | undefined): Identity {
  if (constraint === undefined) return {};
  const demanded = new Map(clausesOf(parseExpression(constraint).expr).flatMap(equalityIn));
  const [name, cluster, proc] = IDENTITY_ATTRIBUTES.map((attribute) => demanded.get(attribute.toLowerCase()));
  const integer = (value: unknown) => (typeof value === "bigint" ? Number(value) : undefined);
  return identity(typeof name === "string" ? name : undefined, integer(cluster), integer(proc));
}

function identity(name: string | undefined, cluster: number | undefined, proc: number | undefined): Identity {
  return {
    name: name === undefined ? undefined : lowerAscii(name),
    jobId: cluster === undefined || proc === undefined ? undefined : `${cluster}.${proc}`,
  };
}

function clausesOf(expr: Expr): Expr[] {
  const inner = withoutParentheses(expr);
  return inner.kind === "logical" && inner.operator === "&&" ? inner.operands.flatMap(clausesOf) : [inner];
}

function equalityIn(clause: Expr): [name: string, value: unknown][] {
  if (clause.kind !== "binary" || (clause.operator !== "==" && clause.operator !== "=?=")) return [];
  const { left, right } = clause;
  return left.kind === "reference" && right.kind === "literal" ? [[left.name.text.toLowerCase(), right.value]] : [];
}
