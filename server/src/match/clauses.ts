import type { ClassAd } from "../classad/ad";
import { type Expr, qualifierOf, withoutParentheses } from "../classad/ast";
import { parseExpression } from "../classad/parser";

export interface Clause {
  readonly expr: Expr;
  /** The attribute in which it is written: `Requirements`, or one that it refers to, such as `START`. */
  readonly attribute: string;
}

const REQUIREMENTS = parseExpression("MY.Requirements").expr;
/** Keeps the walk within the stack. What is not opened is still evaluated, as one clause. */
const MOST_OPENED = 50;

/** The conditions that must all be true for the ad's `Requirements` to be. */
export function clausesOf(ad: ClassAd): Clause[] {
  const clauses: Clause[] = [];
  const opened = new Set<Expr>();

  function open(written: Expr, attribute: string): void {
    const expr = withoutParentheses(written);
    const name = ownAttribute(expr);
    const target = name === undefined ? undefined : ad.lookup(name);
    if (expr.kind === "logical" && expr.operator === "&&") {
      for (const operand of expr.operands) open(operand, attribute);
    } else if (name !== undefined && target && !opened.has(target) && opened.size < MOST_OPENED) {
      opened.add(target);
      open(target, name);
    } else {
      clauses.push({ expr, attribute });
    }
  }

  open(REQUIREMENTS, "Requirements");
  return clauses;
}

function ownAttribute(expr: Expr): string | undefined {
  if (expr.kind === "reference") return expr.absolute ? undefined : expr.name.text;
  return qualifierOf(expr) === "my" && expr.kind === "select" ? expr.name.text : undefined;
}
