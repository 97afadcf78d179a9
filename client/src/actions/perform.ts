import { type CancellationToken, ProgressLocation, window } from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import {
  PlanAction,
  type PlanParams,
  type PlanSummary,
  RunPlan,
  type TargetOutcome,
} from "../../../server/src/lsp/protocol";
import { messageOf } from "../commands";
import type { Context } from "../context";
import { literal } from "../literal";
import { cancellably } from "../progress";
import { confirm } from "./confirm";
import { report } from "./report";

export type MakePlan = (token: CancellationToken) => Promise<PlanSummary>;

interface Conditions {
  /** Do nothing if any target would be left out. */
  readonly allOrNone?: boolean;
  /** Runs once the user has agreed, which may take minutes. It throws to stop the action. */
  readonly recheck?: (token: CancellationToken) => Promise<void>;
  /** For an action that waits for long, and says how things stand if it is stopped. */
  readonly cancellable?: boolean;
}

/** Plans the action, has the user confirm that very plan, runs it, and says what came of it. Nothing if they decline. */
export function perform(context: Context, params: PlanParams, button: string, conditions?: Conditions) {
  const makePlan: MakePlan = (token) => context.server.request(PlanAction, params, token);
  return performPlan(context, { pool: params.pool, button, makePlan }, conditions);
}

interface Proposal {
  readonly pool: string;
  readonly button: string;
  readonly makePlan: MakePlan;
}

/** The same for a plan that another request makes. */
export async function performPlan(
  { server, details }: Context,
  { pool, button, makePlan }: Proposal,
  { allOrNone = false, recheck, cancellable = false }: Conditions = {},
): Promise<readonly TargetOutcome[] | undefined> {
  const title = `${button} in ${pool}`;
  const plan = await cancellably(`Planning: ${title}`, makePlan);
  if (allOrNone && plan.leftOut[0] !== undefined) throw new Error(`Nothing was done. ${plan.leftOut[0]}`);
  if (!(await confirm(plan, button, details))) return undefined;
  if (recheck) await cancellably(`Looking at ${pool} once more`, recheck);

  // A command that has been sent cannot be taken back, so the outcome is awaited even after a cancellation.
  const progress = { location: ProgressLocation.Notification, title: literal(title), cancellable };
  const outcomes = await window.withProgress(progress, (_progress, token) =>
    server.request(RunPlan, { id: plan.id }, token).catch(asUnknown),
  );
  void report(title, outcomes, details);
  return outcomes;
}

function asUnknown(error: unknown): never {
  if (error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed) throw error;
  // The server may have died after it sent the command, so this is not a failure to be retried blindly.
  throw new Error(
    `The outcome is not known. Look at the pool and the action log before you try again. ${messageOf(error)}`,
  );
}
