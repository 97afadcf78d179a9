import type { Command } from "commander";
import type { Intent } from "../../pools/actions/actions";
import { userActionLog } from "../../pools/actions/log";
import { describePlan, makePlan, type Outcome, type Plan } from "../../pools/actions/plan";
import { runPlan } from "../../pools/actions/run";
import { UsageError, UserError } from "../../text/errors";
import { toShell } from "../../tools/shell";
import { complain, print, printJson } from "../output";
import { choosePool } from "./choose-pool";
import { confirm } from "./confirm";
import { type PoolOptions, withPoolOptions } from "./pool-options";

/** One for thousands of jobs would push the question off the screen. */
export const LONGEST_COMMAND = 400;

export interface ChangeOptions extends PoolOptions {
  readonly yes?: boolean;
  readonly dryRun?: boolean;
}

export function withChangeOptions(command: Command): Command {
  return withConsentOptions(withPoolOptions(command));
}

export function withConsentOptions(command: Command): Command {
  return command.option("--yes", "do not ask first").option("--dry-run", "print the plan, and change nothing");
}

/** Plans, confirms, runs and reports any action. */
export async function change(
  intent: Intent,
  targets: readonly string[],
  options: ChangeOptions,
  signal: AbortSignal,
): Promise<void> {
  await carryOutPlan(await makePlan(choosePool(options), intent, targets, signal), options, signal);
}

/** Confirms, runs and reports a plan. What `sequel` goes on to do is reported with it. */
export async function carryOutPlan(
  plan: Plan,
  options: ChangeOptions,
  signal: AbortSignal,
  sequel?: (outcomes: readonly Outcome[]) => Promise<Outcome[]>,
): Promise<void> {
  if (plan.steps.length === 0) {
    report(plan.refusals, options);
  } else if (options.dryRun) {
    printPlan(plan, options);
  } else {
    complain(planText(plan, LONGEST_COMMAND));
    if (!options.yes) await askFirst(signal);
    const outcomes = await runPlan(plan, userActionLog(process.env), signal);
    report([...outcomes, ...((await sequel?.(outcomes)) ?? [])], options);
  }
}

export async function askFirst(signal: AbortSignal): Promise<void> {
  if (!process.stdin.isTTY) throw new UsageError("Nothing was done: there is no terminal to ask on. Add --yes.");
  if (!(await confirm("Go ahead?", signal))) throw new UserError("Nothing was done.");
}

export function planText(plan: Plan, longest = Infinity): string {
  const cut = (line: string) =>
    line.length > longest ? `${line.slice(0, longest)}… (--dry-run prints it whole)` : line;
  const { question, consequences, commands, outline } = describePlan(plan);
  const shown = longest === Infinity ? commands : outline;
  const hint = shown.some((line, index) => line !== commands[index]) ? ["--dry-run prints the exact commands."] : [];
  return [question, ...consequences, ...shown.map((line) => `$ ${cut(line)}`), ...hint].join("\n  ");
}

export function printPlan(plan: Plan, { format }: ChangeOptions): void {
  if (format === "json") printJson(plannedOutcomes(plan));
  else print(planText(plan));
  if (plan.refusals.length > 0) process.exitCode = 1;
}

export function plannedOutcomes(plan: Plan) {
  const planned = plan.steps.flatMap(({ targets, consequences, calls }) => {
    const commands = calls.map(toShell);
    // A command can name a thousand targets, and would fill the output if each of them repeated it.
    return targets.map((target, index) => ({
      target,
      result: "planned",
      ...(index === 0 && { consequences: [...plan.consequences, ...consequences], commands }),
    }));
  });
  return [...planned, ...plan.refusals];
}

function report(outcomes: readonly Outcome[], { format }: ChangeOptions): void {
  if (format === "json") printJson(outcomes);
  for (const { target, result, message } of outcomes) {
    if (result !== "done") {
      complain(`${target}: ${result}: ${message}`);
      process.exitCode = 1;
    } else if (format === "text") {
      print(message);
    }
  }
}
