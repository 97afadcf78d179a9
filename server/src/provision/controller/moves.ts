import type { ActionLog } from "../../pools/actions/log";
import type { Outcome, Plan } from "../../pools/actions/plan";
import { runPlan } from "../../pools/actions/run";
import type { Decision, Move } from "../duty";
import { NO_HISTORY } from "../own-jobs";
import type { Patience } from "./patience";
import type { MoveReport } from "./report";

const WORST_FIRST = ["unknown", "failed", "done"] as const;
const UNSEEN = "Its jobs keep leaving, and without a job history the cause cannot be seen.";

export interface Means {
  /** Asked before each step, which is not run if this rejects. */
  readonly log: ActionLog;
  readonly patience: Patience;
}

/** Undefined if, by the time that it was planned, nothing was left to do. */
export async function makeMove(
  move: Move,
  { notes }: Decision,
  { log, patience }: Means,
  signal: AbortSignal,
): Promise<MoveReport | undefined> {
  const { reason } = move;
  const plan = await move.plan(signal);
  if (plan.steps.length + plan.refusals.length === 0) return undefined;
  const key = keyOf(plan);
  const objection = patience.objection(key, now()) ?? patience.objection(reason, now());
  if (objection !== undefined) return { reason, result: "postponed", message: objection };

  const { result, message } = sumUp(await runPlan(plan, log, signal));
  if (result === "done") patience.succeeded(key);
  else if (!signal.aborted) patience.failed(key, message, now());
  // With no history, the only sign of failing jobs is that the same move is wanted again.
  if (result === "done" && notes.some(({ code }) => code === NO_HISTORY.code)) patience.failed(reason, UNSEEN, now());
  return { reason, result, message };
}

function keyOf({ action, steps, refusals }: Plan): string {
  return JSON.stringify([action, ...steps.flatMap(({ targets }) => targets), ...refusals.map(({ target }) => target)]);
}

function sumUp(outcomes: readonly Outcome[]) {
  const ranked = WORST_FIRST.flatMap((result) => outcomes.filter((outcome) => outcome.result === result));
  return { result: ranked[0]?.result ?? "done", message: [...new Set(ranked.map(({ message }) => message))].join(" ") };
}

const now = () => Date.now() / 1000;
