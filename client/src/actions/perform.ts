import { ProgressLocation, window } from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import {
  PlanAction,
  RunPlan,
  type PlanSummary,
  type Target,
  type TargetOutcome,
} from "../../../server/src/lsp/protocol";
import { messageOf } from "../commands";
import { literal } from "../literal";
import type { Server } from "../server";
import type { Action } from "./actions";

/** Plans the action, has the user confirm that very plan, runs it, and says what came of it. */
export async function perform(server: Server, action: Action, target: Target): Promise<void> {
  const plan = await window.withProgress(
    { location: ProgressLocation.Window, title: literal(`Checking ${target.name}`) },
    () => server.request(PlanAction, { action: action.id, pool: target.pool, targets: [target.name] }),
  );
  if (!(await confirm(action, plan))) return;

  // Not cancellable: a command that has been sent cannot be taken back, and its outcome must still be read.
  const outcomes = await window.withProgress(
    { location: ProgressLocation.Notification, title: literal(action.progress(target.name)) },
    () => server.request(RunPlan, { id: plan.id }).catch((error: unknown) => [outcomeOfError(target, error)]),
  );
  outcomes.forEach(report);
}

async function confirm(action: Action, { question, consequences, commands }: PlanSummary): Promise<boolean> {
  const detail = [...consequences, ["This will run:", ...commands].join("\n")].join("\n\n");
  // A modal dialog shows plain text, so the commands need no quoting and can be copied as they are.
  return (await window.showWarningMessage(question, { modal: true, detail }, action.confirm)) === action.confirm;
}

function outcomeOfError({ name }: Target, error: unknown): TargetOutcome {
  const refused = error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed;
  if (refused) return { target: name, result: "failed", message: error.message };
  // The server may have died after it sent the command, so this is not a failure to be retried blindly.
  const message = `The outcome for ${name} is not known; check its state before you try again. ${messageOf(error)}`;
  return { target: name, result: "unknown", message };
}

function report({ result, message }: TargetOutcome): void {
  const show = {
    done: window.showInformationMessage,
    unknown: window.showWarningMessage,
    failed: window.showErrorMessage,
  };
  void show[result](literal(message));
}
