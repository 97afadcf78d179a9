import type { PoolNames } from "../../catalog/pool-names";
import type { Finding } from "../../text/finding";
import type { Rule } from "../rule";
import type { Expression } from "./expression";

/** A rule that needs only one parsed expression, so that it serves every kind of file. */
export interface ExpressionRule extends Pick<Rule<Expression>, "code" | "severity" | "title" | "explanation"> {
  /** Expressions that a slot evaluates against a job. */
  readonly example: { readonly wrong: string; readonly right: string; readonly pool?: PoolNames };
  /** It judges by the release, so it has nothing to say of text that is meant for another. */
  readonly byRelease?: boolean;
  /** Spans count from the start of the expression's text. */
  check(expression: Expression): Iterable<Finding>;
}
