import { window } from "vscode";
import {
  type ActionForm,
  type ActionId,
  type ActionQuestion,
  type Intent,
  ReadActionAnswer,
} from "../../../server/src/lsp/protocol";
import { asValidation } from "../remark";
import type { Server } from "../server";

/** Asks for an action's options. Undefined if the user backs out. */
export async function askIntent(server: Server, action: ActionId, form: ActionForm): Promise<Intent | undefined> {
  const { questions } = form;
  const options: Record<string, unknown> = {};
  for (const [index, question] of questions.entries()) {
    const title = questions.length > 1 ? `${form.title} (${index + 1}/${questions.length})` : form.title;
    const answer = question.choices
      ? await window.showQuickPick(question.choices, { title, placeHolder: question.prompt })
      : await askTyped(server, action, question, title);
    if (!answer) return undefined;
    options[question.key] = answer.value;
  }
  // The server made each key and each value.
  return { action, options } as Intent;
}

async function askTyped(server: Server, action: ActionId, { key, prompt, example }: ActionQuestion, title: string) {
  const read = (text: string) => server.request(ReadActionAnswer, { action, key, text });
  const text = await window.showInputBox({
    title,
    prompt,
    placeHolder: example,
    ignoreFocusOut: true,
    validateInput: async (typed) => asValidation((await read(typed)).remark),
  });
  return text === undefined ? undefined : read(text);
}
