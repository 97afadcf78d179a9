import { window } from "vscode";
import { AnswerRecipe, type RecipeForm, type RecipeQuestion } from "../../../server/src/lsp/protocol";
import { messageOf } from "../commands";
import { literal } from "../literal";
import type { Server } from "../server";
import { type Button, choose, type Frame, heading, noteRows, showInput } from "./quick-input";

interface Accepted {
  readonly form: RecipeForm;
  readonly next: number;
}

type Reply = (text: string) => Promise<Accepted | { refusal: string }>;

export async function askQuestion(
  server: Server,
  title: string,
  form: RecipeForm,
  index: number,
  buttons: readonly Button[],
) {
  const question = form.questions[index];
  if (!question) return undefined;
  const reply: Reply = (text) =>
    server
      .request(AnswerRecipe, { ...form.draft, index, text })
      .catch((error: unknown) => ({ refusal: messageOf(error) }));
  const frame = { title: `${title}: ${question.title}`, buttons };
  return question.choices ? askChoice(question, frame, reply) : askText(question, frame, reply);
}

async function askChoice({ choices = [], description, text, ifEmpty }: RecipeQuestion, frame: Frame, reply: Reply) {
  const items = [
    ...choices.map((value) => ({ label: literal(value), value: { text: value } })),
    ...(ifEmpty === undefined ? [] : [{ label: `(${ifEmpty})`, value: { text: "" } }]),
  ];
  const active = items.find(({ value }) => value.text === text)?.value;
  for (let refusal: string | undefined; ;) {
    // A row, since a placeholder is cut at the edge of the box, and gone with the first key.
    const notes = [description, refusal].flatMap((note) => (note === undefined ? [] : noteRows(note)));
    const chosen = await choose([...items, heading(""), ...notes], { ...frame, placeholder: "Choose one", active });
    if (typeof chosen !== "object") return chosen;
    const result = await reply(chosen.text);
    if ("form" in result) return result;
    refusal = result.refusal;
  }
}

function askText({ description, text, example, ifEmpty, problem }: RecipeQuestion, frame: Frame, reply: Reply) {
  const box = window.createInputBox();
  box.value = text;
  box.prompt = literal(ifEmpty === undefined ? description : `${description} Empty means ${ifEmpty}.`);
  box.placeholder = example === undefined ? undefined : `Such as ${example}`;
  if (text !== "" && problem !== undefined) box.validationMessage = literal(problem);

  async function check(): Promise<Accepted | undefined> {
    const { value } = box;
    const result = await reply(value);
    // The user has typed on.
    if (box.value !== value) return undefined;
    box.validationMessage = "refusal" in result ? literal(result.refusal) : undefined;
    return "form" in result ? result : undefined;
  }

  return showInput<Accepted, Button>(box, frame, (finish) => {
    box.onDidChangeValue(check);
    box.onDidAccept(async () => {
      const accepted = await check();
      if (accepted) finish(accepted);
    });
  });
}
