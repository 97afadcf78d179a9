import type * as z from "zod";
import { UserError } from "../text/errors";
import { checkFile } from "./check";
import { type Answers, fieldsOf } from "./fields";
import type { Judge } from "./judge";
import { idOf, type Problem } from "./problem";
import { Unquotable } from "./quote";
import type { Recipe, Setup } from "./recipe";
import { settle, type Settled } from "./settle";
import { leavesOf, showValue } from "./values";

export interface Review extends Settled {
  /** Present only if there is no problem. */
  readonly setup?: Setup;
}

const KINDS: Readonly<Record<string, string>> = {
  int: "a whole number",
  number: "a number",
  boolean: "yes or no",
  string: "text",
  array: "a list",
};

/** The only way from answers to files: the options accept the answers, and our checker accepts the files. */
export function review(recipe: Recipe, given: Answers, judge: Judge): Review {
  const settled = settle(fieldsOf(recipe), given);
  const { answers } = settled;
  const parsed = recipe.options.safeParse(answers, { error: plainWords });
  const refusals = (parsed.error?.issues ?? [])
    .filter(({ code }) => code !== "unrecognized_keys")
    .map(problemOf)
    .filter(({ id }) => !settled.problems.some((known) => known.id === id));
  if (!parsed.success || settled.problems.length > 0)
    return { ...settled, problems: [...settled.problems, ...refusals] };

  try {
    const setup = recipe.make(parsed.data);
    const problems = setup.files.flatMap((file) => checkFile(file, answers, judge));
    return problems.length > 0 ? { ...settled, problems } : { ...settled, setup };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...settled, problems: [{ id: causeOf(error, answers), message: error.message }] };
  }
}

/** Where an option has no words of its own. */
function plainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type") return `Give ${KINDS[issue.expected] ?? "an object"}`;
  if (issue.code === "invalid_value") return `Give one of: ${issue.values.map(showValue).join(", ")}`;
  if (issue.code === "too_small" && issue.origin === "array") return `Give at least ${issue.minimum}`;
  if (issue.code === "invalid_key") return `That name will not do. ${issue.issues[0]?.message ?? ""}`;
  return undefined;
}

function problemOf(issue: z.core.$ZodIssue): Problem {
  const { path, message } = issue;
  const missing = issue.code === "too_small" && issue.origin === "array";
  return { id: idOf(path.map(String)), message: /[.?]$/.test(message) ? message : `${message}.`, missing };
}

function causeOf(error: UserError, answers: Answers): string {
  const cause = error instanceof Unquotable && leavesOf(answers).find(({ value }) => value === error.text);
  return cause ? idOf(cause.path) : "";
}
