import { userActionLog } from "../../../pools/actions/log";
import { describePlan, makePlan, type Outcome, type Plan } from "../../../pools/actions/plan";
import { runPlan } from "../../../pools/actions/run";
import { describeEnding, describeProgress, isFreed } from "../../../pools/planner/describe-progress";
import { followDrains } from "../../../pools/planner/follow";
import { eyesOn } from "../../../pools/planner/look";
import { type DrainPlan, whyOutdated } from "../../../pools/planner/plan";
import type { Standing } from "../../../pools/planner/standing";
import { type Access, type Pool, whyReadOnly } from "../../../pools/pool";
import { UserError } from "../../../text/errors";
import { complain, print } from "../../output";
import { askFirst, planText } from "../change";
import type { PlannerFlags } from "./options";

interface Run {
  readonly flags: PlannerFlags;
  readonly replan: () => Promise<DrainPlan>;
  readonly signal: AbortSignal;
}

/** Added to the plan in JSON. */
interface Results {
  readonly commands?: readonly string[];
  readonly outcomes?: readonly Outcome[];
  readonly followed?: readonly Standing[];
}

/** As much of confirming, draining and following as the plan and the flags call for. */
export async function carryOut(pool: Pool, plan: DrainPlan, run: Run): Promise<Results> {
  const { flags } = run;
  const begun = plan.machines.length > 0 ? await begin(pool, plan, run) : {};
  const names = [
    ...plan.underWay.map(({ name }) => name),
    ...(begun.outcomes ?? []).flatMap(({ target, result }) => (result === "failed" ? [] : target)),
  ];
  if (flags.dryRun || !flags.follow || !pool.access || names.length === 0) return begun;
  return { ...begun, followed: await follow(pool.access, names, plan.options.resume, run) };
}

async function begin(pool: Pool, plan: DrainPlan, run: Run): Promise<Results> {
  const { flags, signal } = run;
  const readOnly = whyReadOnly(pool);
  if (readOnly !== undefined) {
    complain(`Nothing was drained. ${readOnly}`);
    if (!flags.dryRun) process.exitCode = 1;
    return {};
  }
  const names = plan.machines.map(({ name }) => name);
  const action = await makePlan(pool, { action: "drain", options: plan.options }, names, signal);
  // A part of the machines would lose work, and still not meet the goal.
  const [refusal] = action.refusals;
  if (refusal) throw new UserError(`Nothing was drained, since ${refusal.target} cannot be. ${refusal.message}`);

  const { commands } = describePlan(action);
  if (flags.dryRun) {
    if (flags.format === "text") print(["", ...commands.map((command) => `$ ${command}`)].join("\n"));
    return { commands };
  }
  await agree(action, plan, run);
  const outcomes = await runPlan(action, userActionLog(process.env), signal);
  for (const { target, result, message } of outcomes) {
    complain(result === "done" ? message : `${target}: ${result}: ${message}`);
    if (result !== "done") process.exitCode = 1;
  }
  return { commands, outcomes };
}

async function agree(action: Plan, plan: DrainPlan, { flags, replan, signal }: Run): Promise<void> {
  complain(`\n${planText(action)}`);
  if (flags.yes) return;
  await askFirst(signal);
  const outdated = whyOutdated(plan, await replan());
  if (outdated !== undefined) throw new UserError(outdated);
}

async function follow(access: Access, names: readonly string[], resumes: boolean, { flags, signal }: Run) {
  complain("Following. Ctrl-C stops that, and leaves the drains running.");
  let said = "";
  const last = await followDrains(names, {
    eyes: eyesOn(access, signal),
    resumes,
    signal,
    onProgress(progress) {
      const line = describeProgress(progress);
      if (line !== said) complain((said = line));
    },
  });
  const freed = last.machines.every(isFreed);
  (freed && flags.format === "text" ? print : complain)(describeEnding(last, resumes));
  if (!freed) process.exitCode = 1;
  // The bell, for a terminal that was left in the background.
  if (process.stderr.isTTY && !signal.aborted) process.stderr.write("\u0007");
  return last.machines;
}
