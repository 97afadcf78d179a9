import { type Disposable, type MessageItem, Uri, window } from "vscode";
import {
  GetWaitingJobs,
  type NowObstacle,
  type NowOption,
  type NowSubject,
  PlanRunNow,
  type Row,
} from "../../server/src/lsp/protocol";
import { performPlan } from "./actions/perform";
import { askDestination, isSubmitFileOpen, savedSubmitFile } from "./actions/submit";
import { registerCommand } from "./commands";
import type { Context } from "./context";
import { pick, queryingPools } from "./pick";
import { cancellably } from "./progress";

interface Request {
  readonly pool: string;
  readonly subject: NowSubject;
}

const WORDING = {
  choose: "Run which job now?",
  nothingToChoose: "No job is idle. To run a submit file now, open it first.",
};

/** The first button only leads to the plan, and the second agrees to it. */
const BUTTONS: Record<NowOption["way"], { readonly offer: string; readonly button: string }> = {
  evict: { offer: "Evict...", button: "Evict and Run" },
  startPlaceholder: { offer: "Start a Placeholder...", button: "Start Placeholder" },
};

export function registerRunNow(context: Context): Disposable {
  return registerCommand("poolkeeper.runNow", async (from?: Uri | Row) => {
    const request = await requestOf(context, from);
    if (request) await runNow(context, request);
  });
}

/** A menu passes its file or row. The palette means the open submit file, if there is one. */
async function requestOf(context: Context, from: Uri | Row | undefined): Promise<Request | undefined> {
  if (from instanceof Uri) return requestForFile(context, from);
  if (from?.pool && from.waiting) return { pool: from.pool, subject: { job: from.waiting } };
  if (isSubmitFileOpen()) return requestForFile(context, undefined);
  const [job] = await pick(
    await queryingPools((token) => context.server.request(GetWaitingJobs, { idle: true }, token)),
    WORDING,
  );
  return job && { pool: job.pool, subject: { job: job.value } };
}

async function requestForFile(context: Context, uri: Uri | undefined): Promise<Request | undefined> {
  const file = await savedSubmitFile(uri);
  const to = await askDestination(context);
  return to && { pool: to.pool, subject: { file, schedd: to.schedd, folder: to.folder } };
}

async function runNow(context: Context, request: Request): Promise<void> {
  const found = await cancellably("Looking for a slot", (token) => context.server.request(PlanRunNow, request, token));
  const chosen = "plan" in found ? { ...found, button: "Run Now" } : await chooseWay(found);
  if (!chosen) return;
  const { pool } = request;
  const proposal = { pool, button: chosen.button, makePlan: () => Promise.resolve(chosen.plan) };
  const [outcome] = (await performPlan(context, proposal, { cancellable: true })) ?? [];
  if (outcome?.waiting) await runNow(context, { pool, subject: { job: outcome.waiting } });
}

async function chooseWay({ headline, reasons, options }: NowObstacle) {
  const items: (MessageItem & { readonly option?: NowOption })[] = [
    ...options.map((option) => ({ title: BUTTONS[option.way].offer, option })),
    { title: "Leave It Queued", isCloseAffordance: true },
  ];
  const detail = [...reasons, ...options.map(({ summary }) => summary)].join("\n\n");
  const { option } = (await window.showWarningMessage(headline, { modal: true, detail }, ...items)) ?? {};
  return option && { plan: option.plan, button: BUTTONS[option.way].button };
}
