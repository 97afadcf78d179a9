import { window } from "vscode";
import { ExplainSlowStart, ReadStarts, type Row } from "../../../server/src/lsp/protocol";
import type { Context } from "../context";
import { pickPool } from "../pick-pool";
import { cancellably } from "../progress";
import { asValidation } from "../remark";
import type { Server } from "../server";

export async function explainSlowStart({ server, documents }: Context, row: Row | undefined): Promise<void> {
  const asked = row?.pool !== undefined && row.starts ? { pool: row.pool, starts: row.starts } : await ask(server);
  if (!asked) return;
  const report = await cancellably("Looking into the wait", (token) => server.request(ExplainSlowStart, asked, token));
  await window.showTextDocument(await documents.hold(report.name, report.text), { preview: false });
}

async function ask(server: Server) {
  const pool = await pickPool(server, "Look at the starts in which pool?");
  if (pool === undefined) return undefined;
  const read = (typed: string) => server.request(ReadStarts, { typed });
  const typed = await window.showInputBox({
    title: "Why Is the Start Slow?",
    placeHolder: "IsNotebook =?= true, or 12.0",
    prompt: "A ClassAd constraint for a class of jobs, or one job's id.",
    ignoreFocusOut: true,
    validateInput: async (text) => asValidation((await read(text)).remark),
  });
  return typed === undefined ? undefined : { pool, starts: (await read(typed)).starts };
}
