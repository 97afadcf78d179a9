import { UserError } from "../../text/errors";
import type { Runner } from "../../tools/runner";
import { toShell } from "../../tools/shell";
import { ToolError } from "../../tools/tool-error";
import { messageOf } from "../errors";
import type { Evidence, Step } from "./action";
import type { ActionLog } from "./log";
import type { Outcome, Plan } from "./plan";

/** After this, what the user confirmed says too little about what would happen. */
const PLAN_LIFETIME_MINUTES = 10;

type Verdict = Omit<Outcome, "target">;

/** Runs a confirmed plan, a step at a time. Every target gets an outcome, whatever happens to the others. */
export async function runPlan(plan: Plan, log: ActionLog, signal?: AbortSignal): Promise<Outcome[]> {
  if (Date.now() - plan.madeAt.getTime() > PLAN_LIFETIME_MINUTES * 60_000) {
    throw new UserError(`The plan is over ${PLAN_LIFETIME_MINUTES} minutes old, so nothing was done. Start again.`);
  }
  const outcomes: Outcome[] = [];
  for (const step of plan.steps) outcomes.push({ target: step.target, ...(await runLogged(plan, step, log, signal)) });
  return [...outcomes, ...plan.refusals];
}

async function runLogged({ pool, action }: Plan, step: Step, log: ActionLog, signal?: AbortSignal): Promise<Verdict> {
  const untouched = (why: string): Verdict => ({ result: "failed", message: `${step.target} was left alone. ${why}` });
  if (!pool.access) return untouched("The pool is not live.");
  if (signal?.aborted) return untouched("The action was cancelled.");

  const entry = { pool: pool.name, action, target: step.target, command: toShell(step.call) };
  try {
    // Before the command, so that a crash cannot hide a change.
    await log({ ...entry, event: "started" });
  } catch (error) {
    return untouched(messageOf(error));
  }
  const verdict = await runStep(pool.access.runner, step, signal);
  try {
    await log({ ...entry, event: "finished", ...verdict });
    return verdict;
  } catch (error) {
    return { ...verdict, message: `${verdict.message} ${messageOf(error)}` };
  }
}

async function runStep(runner: Runner, step: Step, signal?: AbortSignal): Promise<Verdict> {
  let interruption = "";
  try {
    await runner.run(step.call, signal);
  } catch (error) {
    // A refusal is believed: if the target changed all the same, that was someone else's doing.
    const refused = !(error instanceof ToolError && error.interrupted);
    if (refused) return { result: "failed", message: `The command for ${step.target} failed. ${messageOf(error)}` };
    interruption = `${error.message} `;
  }

  const { verdict, observation } = await step.readBack(signal).catch((error: unknown): Evidence => ({
    verdict: "unsure",
    observation: `Reading back failed: ${messageOf(error)}`,
  }));
  if (verdict === "changed") return { result: "done", message: observation };
  if (verdict === "unchanged" && !interruption) {
    return { result: "failed", message: `${step.call.program} reported success, but ${observation}` };
  }
  // An interrupted request may yet be acted on.
  const advice = `The outcome for ${step.target} is unknown: look at it before trying again.`;
  return { result: "unknown", message: `${advice} ${interruption}${observation}` };
}
