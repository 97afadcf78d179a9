import type { RecipeForm, RecipeOutput, RecipeQuestion } from "../../../server/src/lsp/protocol";
import { reportingFailure } from "../commands";
import { literal } from "../literal";
import type { Previews } from "./previews";
import { choose, heading, type Item, noteRows } from "./quick-input";

/** A number is the index of a question to ask again. */
export function chooseFromAnswers(title: string, { questions, problems }: RecipeForm, active?: number) {
  const firstWrong = questions.findIndex(({ problem }) => problem !== undefined);
  const isReady = firstWrong < 0 && problems.length === 0;
  const items: Item<number | "preview" | "load">[] = [
    ...(isReady ? [{ label: "$(eye) Preview the Files", value: "preview" as const }] : []),
    { label: "$(folder-opened) Load Answers…", description: "from an answers.json", value: "load" },
    ...problems.flatMap(noteRows),
    heading("Answers"),
    ...questions.map(answerRow),
  ];
  return choose(items, {
    title: `${title}: Answers`,
    placeholder: isReady ? "Go on, or choose an answer to change" : "Mend what is marked, to go on",
    active: active ?? (firstWrong < 0 ? undefined : firstWrong),
    buttons: [],
  });
}

function answerRow({ title, text, problem }: RecipeQuestion, index: number): Item<number> {
  const label = `${problem === undefined ? "$(blank)" : "$(error)"} ${title}`;
  return { label, description: literal(text), detail: problem && literal(problem), value: index };
}

/** The file under the cursor is shown behind the list. */
export function chooseFromFiles(title: string, outputs: readonly RecipeOutput[], previews: Previews) {
  const rows = outputs.map((output) => {
    const { file, name } = output;
    return { label: literal(file?.path ?? name), description: file?.machine, detail: file?.purpose, value: output };
  });
  const items: Item<RecipeOutput | "write">[] = [
    { label: "$(save-all) Write to a Folder…", value: "write" },
    heading("Files"),
    ...rows,
  ];
  return choose(items, {
    title: `${title}: Files`,
    placeholder: "Arrow keys preview a file. Enter opens it, and your answers are kept",
    buttons: ["back"],
    onActive(value) {
      if (value !== "write") void reportingFailure(() => previews.show(value, { preserveFocus: true }));
    },
  });
}
