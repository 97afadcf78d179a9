import { type Disposable, window } from "vscode";
import { GetRetirable, type PilotOrder, PlanLaunch, PlanRetire } from "../../../server/src/lsp/protocol";
import { type MakePlan, performPlan } from "../actions/perform";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { askCount, askSize } from "../size";
import type { RowNode } from "../views/tree-item";
import { dutyOf, pickDuty } from "./choose";
import { registerTargeted } from "./targets";

const BOX = { title: "Launch slurmd Pilots", ignoreFocusOut: true };
const CLUSTER = { choose: "For which Slurm cluster?", nothingToChoose: "No Slurm cluster can be changed from here." };
const PILOTS = { choose: "Choose each pilot to retire", nothingToChoose: "There is no pilot to retire." };
const AS_PLANNED = { label: "What the waiting jobs need", description: "As the controller would" };
const BY_SIZE = { label: "Pilots of a given size...", description: "Whether or not jobs wait" };

export function registerSlurm(context: Context): Disposable[] {
  const { server } = context;

  async function launch(row?: RowNode): Promise<void> {
    const chosen = dutyOf(row, "launchPilots") ?? (await pickDuty(server, "launchPilots", CLUSTER));
    if (!chosen) return;
    const way = await window.showQuickPick([AS_PLANNED, BY_SIZE], { ...BOX, placeHolder: "Which pilots?" });
    const order = way === BY_SIZE ? await askOrder() : undefined;
    if (way !== AS_PLANNED && !order) return;
    const makePlan: MakePlan = (token) => server.request(PlanLaunch, { duty: chosen.duty, order }, token);
    await performPlan(context, { pool: chosen.pool, button: "Launch Pilots", makePlan });
  }

  return [
    registerCommand("poolkeeper.launchPilots", launch),
    registerTargeted(context, {
      command: "retirePilot",
      button: "Retire",
      wording: { duty: CLUSTER, targets: PILOTS },
      list: GetRetirable,
      plan: PlanRetire,
    }),
  ];
}

async function askOrder(): Promise<PilotOrder | undefined> {
  const size = await askSize(
    { ...BOX, placeHolder: "8 cores, 32 GB, 1 GPU", prompt: "The size of each pilot. GPUs may be left out." },
    "Write cores and memory, and then any GPUs: 8 cores, 32 GB, 1 GPU.",
    ({ cores, memoryMiB }) => cores > 0 && memoryMiB > 0,
  );
  const count = size && (await askCount({ ...BOX, prompt: "How many pilots?" }));
  return size && count ? { ...size, count } : undefined;
}
