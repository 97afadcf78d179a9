import { printExpression } from "../../classad/printer";
import { hasUnknown, showUnknown } from "../../macro/unknown";
import type { SubmitDescription } from "../../submit/description";
import { jobAdOf } from "../../submit/job-ad";
import type { Submitter } from "../../submit/job-ad/submitter";
import { UserError } from "../../text/errors";

/** The first job of a queue line. It is plain data, since it goes from one process to another. */
export interface DraftJob {
  /** Each expression in the new syntax, which can be read back exactly. */
  readonly attributes: readonly (readonly [name: string, text: string])[];
  /** The attributes whose strings hold something unknown, and what that is. */
  readonly guessed: readonly (readonly [name: string, unknown: string])[];
  /** Whether other jobs of the line may differ in what they ask. */
  readonly firstOfMany: boolean;
  readonly submitter: Submitter;
}

/** Throws a `UserError` if the job cannot be known. */
export function draftJobOf(description: SubmitDescription, index: number, submitter: Submitter): DraftJob {
  const attributes = jobAdOf(description, index, submitter)
    .entries()
    .map(([name, expr]) => [name, printExpression(expr, "new")] as const);
  const queue = description.queues[index];
  if (!queue || queue.partial) throw new UserError("A template or a command that is not read here may change the job.");

  const names = [...queue.settings().map(({ name }) => name), ...queue.variables];
  const words = names.flatMap((name) => queue.value(name)?.text.match(/\w+/g) ?? []);
  const unknowns = new Set(words.filter(hasUnknown).flatMap((word) => showUnknown(word).match(/<\w*>/g) ?? []));
  const asks = names.filter((name) => /^(?:requirements$|request_|require_|\+|my\.)/i.test(name));
  const last = (queue.count ?? 2) - 1;
  return {
    attributes,
    guessed: attributes.flatMap(([name, text]) =>
      [...unknowns].filter((each) => text.includes(each)).map((each) => [name, each] as const),
    ),
    firstOfMany:
      last > 0 &&
      asks.some((name) => [1, last].some((job) => queue.value(name, job)?.text !== queue.value(name)?.text)),
    submitter,
  };
}
