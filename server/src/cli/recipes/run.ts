import { existsSync } from "node:fs";
import { userSettingsFile } from "../../pools/settings/location";
import { answersText, readAnswers } from "../../recipes/answers-file";
import { type Judge, judgeBy } from "../../recipes/judge";
import type { Answers } from "../../recipes/fields";
import { Interview } from "../../recipes/interview";
import { outputsOf } from "../../recipes/output/outputs";
import { describeProblem, type Problem } from "../../recipes/problem";
import type { Recipe } from "../../recipes/recipe";
import { review } from "../../recipes/review";
import { UsageError } from "../../text/errors";
import { complain } from "../output";
import type { ReleaseOptions } from "../release-option";
import { ask } from "./ask";
import { deliver, type DeliveryOptions } from "./deliver";
import type { Flags } from "./flags";
import { Terminal } from "./terminal";

export interface RecipeOptions extends ReleaseOptions, DeliveryOptions {
  readonly answers?: string;
  readonly yes?: boolean;
}

export async function runRecipe(recipe: Recipe, flags: Flags, options: RecipeOptions): Promise<void> {
  const settingsFile = options.settings ?? userSettingsFile(process.env);
  // The file that an entry is to be added to need not exist yet.
  const mayBeMissing = options.settings === undefined || options.addToSettings;
  const judge = judgeBy(mayBeMissing && !existsSync(settingsFile) ? undefined : settingsFile, options.condorVersion);
  const file = options.answers;
  const given = flags.over(file === undefined ? {} : readAnswers(recipe, file));
  const terminal = process.stdin.isTTY && !options.yes ? new Terminal() : undefined;

  let answers = given;
  try {
    const interview = new Interview(recipe, given, judge);
    if (terminal && interview.lacksAnswers()) await ask(interview, terminal, (each) => (answers = each));
    const { settled, setup } = accept(recipe, answers, judge, flags);
    await deliver({ recipe, setup, outputs: outputsOf(recipe, settled, setup), settingsFile }, options, terminal);
  } catch (error) {
    if (answers !== given) complain(`\nYour answers, to save for --answers:\n${answersText(recipe, answers)}`);
    throw error;
  } finally {
    terminal?.close();
  }
}

function accept(recipe: Recipe, answers: Answers, judge: Judge, flags: Flags) {
  const { answers: settled, setup, problems, ignored } = review(recipe, answers, judge);
  const describe = (problem: Problem) => describeProblem(problem, flags.nameOf(problem.id));
  const list = (all: readonly Problem[]) => ["Nothing was written.", ...all.map(describe)].join("\n  ");

  // A file may well have answers that a flag has made idle. An idle flag is a mistake.
  const idleFlags = ignored.filter(({ id }) => flags.gave(id));
  if (!setup || idleFlags.length > 0) throw new UsageError(list([...problems, ...idleFlags]));
  for (const each of ignored) complain(`Left out ${describe(each)}`);
  return { settled, setup };
}
