import { ProgressLocation, window } from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { PlanAction, type PlanParams, RunPlan } from "../../../server/src/lsp/protocol";
import { messageOf } from "../commands";
import { literal } from "../literal";
import type { Server } from "../server";
import { confirm } from "./confirm";
import type { Details } from "./details";
import { report } from "./report";

export interface Context {
  readonly server: Server;
  readonly details: Details;
}

/** Plans the action, has the user confirm that very plan, runs it, and says what came of it. False if they decline. */
export async function perform({ server, details }: Context, params: PlanParams, button: string): Promise<boolean> {
  const title = `${button} in ${params.pool}`;
  const plan = await window.withProgress(
    { location: ProgressLocation.Window, title: literal(`Planning: ${title}`) },
    () => server.request(PlanAction, params),
  );
  if (!(await confirm(plan, button, details))) return false;

  // Not cancellable: a command that has been sent cannot be taken back, and its outcome must still be read.
  const outcomes = await window.withProgress({ location: ProgressLocation.Notification, title: literal(title) }, () =>
    server.request(RunPlan, { id: plan.id }).catch(asUnknown),
  );
  void report(title, outcomes, details);
  return true;
}

function asUnknown(error: unknown): never {
  if (error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed) throw error;
  // The server may have died after it sent the command, so this is not a failure to be retried blindly.
  throw new Error(
    `The outcome is not known. Look at the pool and the action log before you try again. ${messageOf(error)}`,
  );
}
