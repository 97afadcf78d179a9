/** What a job must say for a route to take it. */
import { type Expr, withoutParentheses } from "../../../classad/ast";
import { parseExpression } from "../../../classad/parser";
import { printExpression } from "../../../classad/printer";

type Wishes = Readonly<Record<string, string>>;

/** The probe is a vanilla job of its user, and cannot claim otherwise. */
const GIVEN = /^(JobUniverse|JobStatus|Owner|User|QDate|EnteredCurrentStatus|ClusterId|ProcId)$/i;

/**
 * Attributes, as ClassAd text, that meet the plain conditions of a route's REQUIREMENTS, such as `WantRoute =?= "a"`.
 * Of alternatives, the first that has any is taken. Other conditions are left for the job to meet as it is.
 */
export function wishesOf(requirements: string | undefined): Wishes {
  return requirements === undefined ? {} : wishesIn(parseExpression(requirements).expr);
}

function wishesIn(written: Expr): Wishes {
  const expr = withoutParentheses(written);
  if (expr.kind === "logical") {
    const each = expr.operands.map(wishesIn);
    if (expr.operator === "&&") return Object.fromEntries(each.flatMap((wishes) => Object.entries(wishes)));
    return each.find((wishes) => Object.keys(wishes).length > 0) ?? {};
  }
  if (expr.kind !== "binary") return wish(expr, "true");
  if (expr.operator !== "==" && expr.operator !== "=?=") return {};
  const { left, right } = expr;
  if (right.kind === "literal") return wish(left, printExpression(right));
  return left.kind === "literal" ? wish(right, printExpression(left)) : {};
}

function wish(attribute: Expr, value: string): Wishes {
  const name = /^(?:(?:MY|TARGET)\.)?([A-Za-z_]\w*)$/i.exec(printExpression(attribute))?.[1];
  return name === undefined || attribute.kind === "literal" || GIVEN.test(name) ? {} : { [name]: value };
}
