import type { Command } from "commander";
import { parseExpression } from "../../classad/parser";
import { UsageError } from "../../text/errors";
import type { Selection } from "../../tools/arguments";
import { type PoolOptions, withPoolOptions } from "./pool-options";

export interface QueryOptions extends PoolOptions {
  readonly constraint?: string;
}

export function withQueryOptions(command: Command): Command {
  return withPoolOptions(command).option("--constraint <expr>", "only those for which this ClassAd expression is true");
}

/** JSON gets whole ads. A table needs only its columns, which is several times faster on a large pool. */
export function selectionFor({ constraint, format }: QueryOptions, columns: readonly string[]): Selection {
  const problem = constraint === undefined ? undefined : parseExpression(constraint).findings[0];
  if (problem) throw new UsageError(`--constraint is not a ClassAd expression. ${problem.message}`);
  return { constraint, attributes: format === "json" ? undefined : columns };
}
