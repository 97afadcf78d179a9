import { window } from "vscode";
import { AnswerRecipe, type Question, type RecipeForm } from "../../../server/src/lsp/protocol";
import { messageOf } from "../commands";
import { literal } from "../literal";
import type { Server } from "../server";
import { type Button, choose, type Frame, heading, noteRows, showInput } from "./quick-input";

interface Refused {
  readonly refusal: string;
}

/** It is asked as the user types, and once more, as `final`, when they accept. */
type Reply<Accepted> = (text: string, final: boolean) => Promise<Accepted | Refused>;

const isRefused = (result: object): result is Refused => "refusal" in result;

export async function askQuestion(
  server: Server,
  title: string,
  form: RecipeForm,
  index: number,
  buttons: readonly Button[],
) {
  const question = form.questions[index];
  if (!question) return undefined;
  return ask<{ form: RecipeForm; next: number }>(question, { title: `${title}: ${question.title}`, buttons }, (text) =>
    server
      .request(AnswerRecipe, { ...form.draft, index, text })
      .catch((error: unknown) => ({ refusal: messageOf(error) })),
  );
}

/** Until an answer is accepted, a button is pressed, or the user leaves. */
export function ask<Accepted extends object>(question: Question, frame: Frame, reply: Reply<Accepted>) {
  return question.choices ? askChoice(question, frame, reply) : askText(question, frame, reply);
}

async function askChoice<Accepted extends object>(question: Question, frame: Frame, reply: Reply<Accepted>) {
  const { choices = [], captions, description, text, ifEmpty } = question;
  const items = [
    ...choices.map((value) => {
      const { label = value, description = "" } = captions?.[value] ?? {};
      return { label: literal(label), description: literal(description), value: { text: value } };
    }),
    ...(ifEmpty === undefined ? [] : [{ label: `(${ifEmpty})`, value: { text: "" } }]),
  ];
  const active = items.find(({ value }) => value.text === text)?.value;
  for (let refusal: string | undefined; ;) {
    // A row, since a placeholder is cut at the edge of the box, and gone with the first key.
    const notes = [description, refusal].flatMap((note) => (note === undefined ? [] : noteRows(note)));
    const chosen = await choose([...items, heading(""), ...notes], { ...frame, placeholder: "Choose one", active });
    if (typeof chosen !== "object") return chosen;
    const result = await reply(chosen.text, true);
    if (!isRefused(result)) return result;
    refusal = result.refusal;
  }
}

function askText<Accepted extends object>(question: Question, frame: Frame, reply: Reply<Accepted>) {
  const { description, text, example, ifEmpty, problem } = question;
  const box = window.createInputBox();
  box.value = text;
  box.prompt = literal(ifEmpty === undefined ? description : `${description} Empty means ${ifEmpty}.`);
  box.placeholder = example === undefined ? undefined : `Such as ${example}`;
  if (text !== "" && problem !== undefined) box.validationMessage = literal(problem);

  async function check(final: boolean): Promise<Accepted | undefined> {
    const { value } = box;
    const result = await reply(value, final);
    // The user has typed on.
    if (box.value !== value) return undefined;
    box.validationMessage = isRefused(result) ? literal(result.refusal) : undefined;
    return isRefused(result) ? undefined : result;
  }

  return showInput<Accepted, Button>(box, frame, (finish) => {
    box.onDidChangeValue(() => check(false));
    box.onDidAccept(async () => {
      box.busy = true;
      const accepted = await check(true);
      box.busy = false;
      if (accepted) finish(accepted);
    });
  });
}
