import { type Disposable, window } from "vscode";
import { ExplainJob, GetWaitingJobs, type Row } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { pick, queryingPools } from "../pick";
import { cancellably } from "../progress";
import { explainSlowStart } from "./slow-start";

interface JobRow {
  readonly pool?: string;
  readonly waiting?: string;
}

export function registerExplain(context: Context): Disposable[] {
  return [
    registerCommand("poolkeeper.explainJob", (row?: JobRow) => explain(context, row)),
    registerCommand("poolkeeper.explainSlowStart", (row?: Row) => explainSlowStart(context, row)),
  ];
}

async function explain(context: Context, row: JobRow | undefined): Promise<void> {
  const { server, documents } = context;
  const chosen = row?.pool && row.waiting ? { pool: row.pool, value: row.waiting } : await chooseJob(context);
  if (!chosen) return;
  const { pool, value: job } = chosen;
  const report = await cancellably(`Looking into ${job}`, (token) => server.request(ExplainJob, { pool, job }, token));
  await window.showTextDocument(await documents.hold(report.name, report.text), { preview: false });
}

async function chooseJob({ server }: Context) {
  const jobs = await queryingPools((token) => server.request(GetWaitingJobs, {}, token));
  const [chosen] = await pick(jobs, { choose: "Explain which job?", nothingToChoose: "No job is idle or held." });
  return chosen;
}
