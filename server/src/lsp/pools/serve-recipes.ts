import { userSettingsFile } from "../../pools/settings/location";
import { RECIPES } from "../../recipes";
import { readAnswers } from "../../recipes/answers-file";
import { findRecipe } from "../../recipes/find";
import { Interview } from "../../recipes/interview";
import { judgeBy } from "../../recipes/judge";
import { compareWithFolder, stateOf, writeFolder } from "../../recipes/output/folder";
import { outputsOf } from "../../recipes/output/outputs";
import { changeSettings, planSettings } from "../../recipes/output/settings-entry";
import { describeProblem } from "../../recipes/problem";
import { review } from "../../recipes/review";
import { UserError } from "../../text/errors";
import {
  AnswerRecipe,
  GetRecipeForm,
  ListRecipes,
  PreviewRecipe,
  PreviewRecipeSettings,
  type RecipeDraft,
  type RecipeForm,
  WriteRecipe,
  WriteRecipeSettings,
} from "../protocol";
import type { Service } from "./service";

export function serveRecipes({ requests, settingsFile, env, reloadSettings }: Service): void {
  const interviewFor = ({ recipe, answers }: RecipeDraft) =>
    new Interview(findRecipe(recipe), answers, judgeBy(settingsFile()));

  function make(draft: RecipeDraft) {
    const recipe = findRecipe(draft.recipe);
    const { answers, setup, problems } = review(recipe, draft.answers, judgeBy(settingsFile()));
    if (!setup) throw new UserError(problems.map((problem) => describeProblem(problem)).join("\n"));
    return { setup, outputs: outputsOf(recipe, answers, setup) };
  }

  function settingsChange(draft: RecipeDraft) {
    const { settings } = make(draft).setup;
    return settings ? planSettings(settingsFile() ?? userSettingsFile(env), settings) : null;
  }

  requests.on(ListRecipes, () => RECIPES.map(({ name, title, summary }) => ({ name, title, summary })));
  requests.on(GetRecipeForm, ({ recipe, answers, file }) => {
    const draft = { recipe, answers: file === undefined ? answers : readAnswers(findRecipe(recipe), file) };
    return formOf(recipe, interviewFor(draft));
  });
  requests.on(AnswerRecipe, ({ index, text, ...draft }) => {
    const result = interviewFor(draft).reply(index, text);
    if (typeof result === "string") return { refusal: result };
    return { form: formOf(draft.recipe, result.interview), next: result.next };
  });
  requests.on(PreviewRecipe, ({ folder, ...draft }) => {
    const { outputs } = make(draft);
    const files = folder === undefined ? outputs : compareWithFolder(folder, outputs);
    return files.map((file) => ({ ...file, state: stateOf(file) }));
  });
  requests.on(WriteRecipe, ({ folder, replacing, ...draft }) => {
    const files = compareWithFolder(folder, make(draft).outputs);
    // Any file that differs in a way that the user has not seen is then refused, as changed meanwhile.
    const agreed = files.map((file) => (stateOf(file) === "same" ? file : { ...file, existing: replacing[file.name] }));
    writeFolder(folder, agreed);
    return null;
  });
  requests.on(PreviewRecipeSettings, settingsChange);
  requests.on(WriteRecipeSettings, ({ existing, ...draft }) => {
    const change = settingsChange(draft);
    if (change) changeSettings({ ...change, existing });
    reloadSettings();
    return null;
  });
}

function formOf(recipe: string, interview: Interview): RecipeForm {
  return {
    draft: { recipe, answers: interview.answers },
    questions: interview.questions.map((question, index) => ({ ...question, problem: interview.problemAt(index) })),
    problems: interview.problems.filter((each) => interview.indexOf(each) < 0).map((each) => describeProblem(each)),
  };
}
