import type { Scope } from "../../catalog/knobs";
import { findSubmitCommand } from "../../catalog/submit-commands";
import type { Vocabulary } from "../../catalog/vocabulary";
import type { SubmitDescription } from "../../submit/description";
import { keyOf } from "../../submit/table";

/** Every feature for a submit file starts from one. */
export interface SubmitFile {
  readonly description: SubmitDescription;
  readonly vocabulary: Vocabulary;
}

/** Nothing, unless the name's value is a ClassAd expression. Its scope is absent where the ads are not known. */
export function expressionSyntaxOf(name: string): { readonly scope?: Scope } | undefined {
  if (keyOf(name).startsWith("my.")) return { scope: { my: "job", target: "machine" } };
  const command = findSubmitCommand(name);
  return command?.scope || command?.type === "expression" ? { scope: command.scope } : undefined;
}
