import { type Disposable, window } from "vscode";
import { PlanControllerStart, PlanControllerStop } from "../../../server/src/lsp/protocol";
import { type MakePlan, performPlan } from "../actions/perform";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import type { RowNode } from "../views/tree-item";
import { dutyOf, pickDuty } from "./choose";

const TO_START = { choose: "Start which controller?", nothingToChoose: "There is no controller to start." };
const TO_STOP = { choose: "Stop which controller?", nothingToChoose: "There is no controller to stop." };

const INSTALLATIONS = [
  { as: "job", label: "As an HTCondor job", description: "The schedd keeps it running" },
  { as: "systemd", label: "As a systemd unit", description: "The access point's systemd keeps it running" },
] as const;

export function registerController(context: Context): Disposable[] {
  const { server } = context;

  async function start(row?: RowNode): Promise<void> {
    const chosen = dutyOf(row, "startController") ?? (await pickDuty(server, "startController", TO_START));
    if (!chosen) return;
    const how = await window.showQuickPick(INSTALLATIONS, {
      title: "Start Controller",
      placeHolder: "How should it run on the access point?",
    });
    if (!how) return;
    const makePlan: MakePlan = (token) => server.request(PlanControllerStart, { duty: chosen.duty, as: how.as }, token);
    await performPlan(context, { pool: chosen.pool, button: "Start Controller", makePlan });
  }

  async function stop(row?: RowNode): Promise<void> {
    const chosen = dutyOf(row, "stopController") ?? (await pickDuty(server, "stopController", TO_STOP));
    if (!chosen) return;
    const makePlan: MakePlan = (token) => server.request(PlanControllerStop, { duty: chosen.duty }, token);
    await performPlan(context, { pool: chosen.pool, button: "Stop Controller", makePlan });
  }

  return [registerCommand("poolkeeper.startController", start), registerCommand("poolkeeper.stopController", stop)];
}
