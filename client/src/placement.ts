import path from "node:path";
import { type Disposable, ThemeIcon, Uri, window } from "vscode";
import {
  GetWaitingJobs,
  PlanFetch,
  PlanPlacement,
  type PoolChoice,
  RankPools,
  type RankSubject,
} from "../../server/src/lsp/protocol";
import { type MakePlan, performPlan } from "./actions/perform";
import { isSubmitFileOpen, savedSubmitFile } from "./actions/submit";
import { registerCommand } from "./commands";
import type { Context } from "./context";
import { literal } from "./literal";
import { pick, queryingPools } from "./pick";
import { pickPool } from "./pick-pool";
import { cancellably } from "./progress";

interface JobRow {
  readonly pool?: string;
  readonly waiting?: string;
}

export function registerPlacement(context: Context): Disposable[] {
  return [
    registerCommand("poolkeeper.rankPools", (from?: Uri | JobRow) => showRanking(context, from)),
    registerCommand("poolkeeper.submitToBest", (uri?: Uri) => submitToBest(context, uri)),
    registerCommand("poolkeeper.fetchOutput", () => fetchOutput(context)),
  ];
}

function rank({ server }: Context, subject: RankSubject) {
  return cancellably("Ranking the pools", (token) => server.request(RankPools, subject, token));
}

async function show({ documents }: Context, { name, text }: { name: string; text: string }): Promise<void> {
  await window.showTextDocument(await documents.hold(name, text), { preview: false });
}

async function showRanking(context: Context, from: Uri | JobRow | undefined): Promise<void> {
  const subject = await subjectOf(context, from);
  const ranking = subject && (await rank(context, subject));
  if (ranking) await show(context, ranking);
}

/** A menu passes its file or row. The palette means the open submit file, if there is one. */
async function subjectOf({ server }: Context, from: Uri | JobRow | undefined): Promise<RankSubject | undefined> {
  if (from instanceof Uri) return { file: await savedSubmitFile(from) };
  if (from?.pool && from.waiting) return { pool: from.pool, job: from.waiting };
  if (isSubmitFileOpen()) return { file: await savedSubmitFile(undefined) };
  const jobs = await queryingPools((token) => server.request(GetWaitingJobs, { idle: true }, token));
  const nothingToChoose = "No job is idle. To rank the pools for a submit file, open it first.";
  const [chosen] = await pick(jobs, { choose: "Rank the pools for which job?", nothingToChoose });
  return chosen && { pool: chosen.pool, job: chosen.value };
}

async function submitToBest(context: Context, uri: Uri | undefined): Promise<void> {
  const file = await savedSubmitFile(uri);
  const ranking = await rank(context, { file });
  const canGo = ranking.choices.some(({ eligible }) => eligible);
  if (!canGo) void window.showWarningMessage(literal(`No pool can take ${path.basename(file)}. The report says why.`));
  const choice = canGo ? await choosePool(ranking.choices) : undefined;
  if (choice?.eligible) {
    const { pool } = choice;
    const makePlan: MakePlan = (token) => context.server.request(PlanPlacement, { file, pool }, token);
    await performPlan(context, { pool, button: "Submit", makePlan });
  } else if (choice || !canGo) {
    await show(context, ranking);
  }
}

/** The best is first, so Enter takes it. */
async function choosePool(choices: readonly PoolChoice[]): Promise<PoolChoice | undefined> {
  const items = choices
    .toSorted((a, b) => Number(b.eligible) - Number(a.eligible))
    .map((choice, index) => ({
      choice,
      label: literal(choice.pool),
      description: literal(choice.summary),
      detail: literal(choice.detail),
      iconPath: new ThemeIcon(index === 0 ? "star-full" : choice.eligible ? "server" : "circle-slash"),
    }));
  const options = { title: "Submit to Best Pool", placeHolder: "Press Enter for the best pool, or choose another" };
  return (await window.showQuickPick(items, { ...options, ignoreFocusOut: true }))?.choice;
}

async function fetchOutput(context: Context): Promise<void> {
  const { server } = context;
  const pool = await pickPool(server, "Fetch output from which pool?", { live: true });
  if (pool === undefined) return;
  const ask = (prompt: string, value?: string) =>
    window.showInputBox({ title: "Fetch Job Output", prompt, value, ignoreFocusOut: true });
  const job = await ask("The job, as CLUSTER, CLUSTER.PROC or SCHEDD#CLUSTER.");
  if (!job) return;
  const open = window.activeTextEditor?.document.uri;
  const folder = await ask(
    "The folder for output from over ssh. A spooled job's goes to the folder that it was submitted from.",
    open?.scheme === "file" ? path.dirname(open.fsPath) : undefined,
  );
  if (folder === undefined) return;
  const makePlan: MakePlan = (token) => server.request(PlanFetch, { pool, job: job.trim(), folder }, token);
  await performPlan(context, { pool, button: "Fetch", makePlan });
}
