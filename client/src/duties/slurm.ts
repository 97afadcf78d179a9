import { type Disposable, window } from "vscode";
import { GetRetirable, type PilotOrder, PlanLaunch, PlanRetire } from "../../../server/src/lsp/protocol";
import { performPlan } from "../actions/perform";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { pick, queryingPools } from "../pick";
import { askCount, askSize } from "../size";
import { chosenRows, type RowNode, type Selection } from "../views/tree-item";
import { type Chosen, dutyOf, pickDuty } from "./choose";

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
    const makePlan = () => server.request(PlanLaunch, { duty: chosen.duty, order });
    await performPlan(context, { pool: chosen.pool, button: "Launch Pilots", makePlan });
  }

  function retire({ pool, duty }: Chosen, targets: readonly string[]) {
    const makePlan = () => server.request(PlanRetire, { duty, targets });
    return performPlan(context, { pool, button: "Retire", makePlan });
  }

  /** Each cluster has a plan and a dialog of its own. Declining one ends the whole. */
  async function retireRows(selected: readonly RowNode[]): Promise<void> {
    const rows = selected.filter((row) => dutyOf(row, "retirePilot"));
    for (const duty of new Set(rows.map((row) => row.duty))) {
      const own = rows.filter((row) => row.duty === duty);
      const [chosen, targets] = [dutyOf(own[0], "retirePilot"), own.flatMap(({ target }) => target ?? [])];
      if (!chosen || !(await retire(chosen, targets))) return;
    }
  }

  async function retirePicked(): Promise<void> {
    const chosen = await pickDuty(server, "retirePilot", CLUSTER);
    if (!chosen) return;
    const found = await queryingPools(() => server.request(GetRetirable, { duty: chosen.duty }));
    const targets = (await pick(found, PILOTS, { many: true })).map(({ value }) => value);
    if (targets.length > 0) await retire(chosen, targets);
  }

  return [
    registerCommand("poolkeeper.launchPilots", launch),
    registerCommand("poolkeeper.retirePilot", (row?: RowNode, selection?: Selection) =>
      dutyOf(row, "retirePilot") ? retireRows(chosenRows(row, selection)) : retirePicked(),
    ),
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
