import type { Command } from "commander";
import { describeDrainPlan } from "../../../pools/planner/describe";
import { planOnPool } from "../../../pools/planner/read";
import { print, printJson } from "../../output";
import { chooseRelease, withReleaseOption } from "../../release-option";
import { withChangeOptions } from "../change";
import { choosePool } from "../choose-pool";
import { interruptible } from "../interruptible";
import { carryOut } from "./carry-out";
import { type PlannerFlags, requestOf, withPlannerOptions } from "./options";

export function addPlannerCommands(program: Command): void {
  withReleaseOption(withChangeOptions(withPlannerOptions(program.command("plan-drain"))))
    .description("choose the machines to drain for a goal, drain them, and follow that to its end")
    .action((flags: PlannerFlags) => interruptible((signal) => planAndDrain(flags, signal)));
}

async function planAndDrain(flags: PlannerFlags, signal: AbortSignal): Promise<void> {
  const release = await chooseRelease(flags);
  const pool = choosePool(flags);
  const request = await requestOf(flags, pool.source, release, signal);
  const plan = await planOnPool(pool.source, request, release, signal);
  if (flags.format === "text") print(describeDrainPlan(plan, pool.name));
  if (plan.verdict === "impossible") process.exitCode = 1;

  const replan = () => planOnPool(pool.source, request, release, signal);
  const results = await carryOut(pool, plan, { flags, replan, signal });
  if (flags.format === "json") printJson({ ...plan, ...results });
}
