import { UserError } from "../../text/errors";
import type { ToolCall } from "../../tools/call";
import type { Runner } from "../../tools/runner";
import { toShell } from "../../tools/shell";
import { ToolError } from "../../tools/tool-error";
import { messageOf } from "../errors";
import { type Limit, limitTo } from "../limit";
import { redact, REDACTED } from "../snapshot/secrets";
import type { Evidence, Refusals, Step } from "./action";
import type { ActionLog } from "./log";
import type { Outcome, Plan } from "./plan";

/** After this, what the user confirmed says too little about what would happen. */
const PLAN_LIFETIME_MINUTES = 10;
const DAEMONS_AT_ONCE = 8;

/** Why a step's commands did not all succeed. */
interface Stop {
  readonly cause: string;
  readonly mayHaveActed: boolean;
}

/** Runs a confirmed plan. Every target gets an outcome, whatever happens to the others. */
export async function runPlan(plan: Plan, log: ActionLog, signal?: AbortSignal): Promise<Outcome[]> {
  refuseIfOld(plan);
  const overall = limitTo(DAEMONS_AT_ONCE);
  const turns = new Map<string | undefined, Limit>();
  const outcomes = plan.steps.map((step) => {
    // No daemon is given two steps at once.
    const peer = step.calls[0]?.peer;
    const inTurn = turns.get(peer) ?? limitTo(1);
    turns.set(peer, inTurn);
    return inTurn(() => overall(() => runLogged(plan, step, log, signal)));
  });
  return [...(await Promise.all(outcomes)).flat(), ...plan.refusals];
}

export function refuseIfOld(plan: Plan): void {
  if (Date.now() - plan.madeAt.getTime() > PLAN_LIFETIME_MINUTES * 60_000) {
    throw new UserError(`The plan is over ${PLAN_LIFETIME_MINUTES} minutes old, so nothing was done. Start again.`);
  }
}

async function runLogged({ pool, action }: Plan, step: Step, log: ActionLog, signal?: AbortSignal): Promise<Outcome[]> {
  const untouched = (why: string) => failAll(step, (target) => `${target} was left alone. ${why}`);
  if (!pool.access) return untouched("The pool is not live.");
  if (signal?.aborted) return untouched("The action was cancelled.");

  const { collector, ssh } = pool.settings;
  const entry = { pool: pool.name, collector, ssh, action, commands: step.calls.map(forLog) };
  try {
    // Before the command, so that a crash cannot hide a change.
    await log({ ...entry, event: "started", targets: step.targets });
  } catch (error) {
    return untouched(messageOf(error));
  }
  const outcomes = await runStep(step.runner ?? pool.access.runner, step, signal);
  try {
    await log({
      ...entry,
      event: "finished",
      outcomes: outcomes.map((each) => ({ ...each, message: redact(each.message) })),
    });
    return outcomes;
  } catch (error) {
    return outcomes.map((outcome) => ({ ...outcome, message: `${outcome.message} ${messageOf(error)}` }));
  }
}

function forLog({ program, args, unlogged }: ToolCall<unknown>): string {
  return toShell({ program, args: args.map((arg) => (arg === unlogged ? REDACTED : redact(arg))) });
}

async function runStep(runner: Runner, step: Step, signal?: AbortSignal): Promise<Outcome[]> {
  const refusals = new Map<string, string>();
  let stop: Stop | undefined;
  for (const [index, call] of step.calls.entries()) {
    try {
      const ready = { ...call, input: call.lateInput?.() ?? call.input } as ToolCall<Refusals | undefined>;
      const refused = await (call.runner ?? runner).run(ready, signal);
      for (const [target, why] of refused ?? []) refusals.set(target, why);
    } catch (error) {
      const isUnclear = error instanceof ToolError && (error.interrupted || error.kind === "bad-output");
      const mayHaveActed = isUnclear && !call.preparatory;
      // A refusal is believed: if the target changed all the same, that was someone else's doing.
      if (index === 0 && !mayHaveActed)
        return failAll(step, (target) => `The command for ${target} failed. ${messageOf(error)}`);
      const which = step.calls.length > 1 ? `Command ${index + 1} of ${step.calls.length} did not succeed. ` : "";
      stop = { cause: which + messageOf(error), mayHaveActed };
      break;
    }
  }

  const sent = step.targets.filter((target) => !refusals.has(target));
  const evidenceOf = await look(step, sent, signal);
  return step.targets.map((target) => {
    const refusal = refusals.get(target);
    if (refusal !== undefined) return { target, result: "failed", message: refusal };
    return judge(step, target, evidenceOf(target), stop);
  });
}

async function look(step: Step, targets: readonly string[], signal?: AbortSignal) {
  const unsure = (observation: string): Evidence => ({ verdict: "unsure", observation });
  try {
    const seen = targets.length > 0 ? await step.readBack(targets, signal) : undefined;
    return (target: string) => seen?.get(target) ?? unsure("Reading back did not show it.");
  } catch (error) {
    return () => unsure(`Reading back failed: ${messageOf(error)}`);
  }
}

function judge(step: Step, target: string, { verdict, observation }: Evidence, stop?: Stop): Outcome {
  if (verdict === "changed") return { target, result: "done", message: observation };
  if (verdict === "unchanged" && !stop?.mayHaveActed) {
    const cause = stop?.cause ?? `${step.calls.at(-1)?.program ?? "The tool"} reported success, but`;
    return { target, result: "failed", message: `${cause} ${observation}` };
  }
  // An interrupted request may yet be acted on.
  const advice = `The outcome for ${target} is unknown: look at it before trying again.`;
  return { target, result: "unknown", message: [advice, stop?.cause, observation].filter(Boolean).join(" ") };
}

function failAll({ targets }: Step, why: (target: string) => string): Outcome[] {
  return targets.map((target) => ({ target, result: "failed", message: why(target) }));
}
