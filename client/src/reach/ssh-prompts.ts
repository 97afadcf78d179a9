import { window, type Disposable } from "vscode";
import { AskSshPrompt } from "../../../server/src/lsp/protocol";
import { literal } from "../literal";
import type { Server } from "../server";

export function answerSshPrompts(server: Server): Disposable {
  return server.onRequest(AskSshPrompt, async ({ host, prompt }, token) => {
    const box = {
      title: literal(`Poolkeeper: ssh ${host}`),
      prompt: literal(prompt.trim()),
      password: true,
      // The answer may have to be fetched from another window.
      ignoreFocusOut: true,
    };
    return (await window.showInputBox(box, token)) ?? null;
  });
}
