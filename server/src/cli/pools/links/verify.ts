import { userActionLog } from "../../../pools/actions/log";
import type { Plan } from "../../../pools/actions/plan";
import { runPlan } from "../../../pools/actions/run";
import type { LinkReport } from "../../../pools/links/health";
import { DEFAULT_WAIT_SECONDS, planProbes, probeableByPool } from "../../../pools/links/probe/action";
import { describeLinks, withProbes } from "../../../pools/links/report";
import { UsageError, UserError } from "../../../text/errors";
import { complain, print, printJson } from "../../output";
import { askFirst, type ChangeOptions, plannedOutcomes, planText } from "../change";
import { printLinks, readLinks } from "./shared";

export interface VerifyOptions extends Omit<ChangeOptions, "pool"> {
  readonly probe?: boolean;
  readonly wait?: number;
}

export async function verify(names: readonly string[], options: VerifyOptions, signal: AbortSignal): Promise<void> {
  if (!options.probe && (options.dryRun || options.wait !== undefined)) {
    throw new UsageError("--dry-run and --wait are about probes. Add --probe.");
  }
  let reports = await readLinks(names, options, signal);
  if (options.probe) {
    const plans = await plansFor(reports, options, signal);
    if (options.dryRun) {
      printPlans(plans, options);
      return;
    }
    reports = withProbes(reports, await run(plans, options, signal));
  }
  printLinks(reports, options, describeLinks(reports));
}

function plansFor(reports: readonly LinkReport[], { wait }: VerifyOptions, signal: AbortSignal): Promise<Plan[]> {
  const byPool = probeableByPool(reports);
  if (byPool.length === 0)
    throw new UserError("There is nothing to probe: no such link carries jobs. Leave out --probe.");
  const options = { seconds: wait ?? DEFAULT_WAIT_SECONDS, log: userActionLog(process.env), onProgress: complain };
  return Promise.all(byPool.map((links) => planProbes(links[0].from, { ...options, links }, signal)));
}

function printPlans(plans: readonly Plan[], { format }: VerifyOptions): void {
  if (format === "json") printJson(plans.flatMap(plannedOutcomes));
  else for (const plan of plans) print(plan.steps.length > 0 ? planText(plan) : refusalsOf(plan));
  if (plans.some(({ refusals }) => refusals.length > 0)) process.exitCode = 1;
}

async function run(plans: readonly Plan[], { yes }: VerifyOptions, signal: AbortSignal) {
  const runnable = plans.filter(({ steps }) => steps.length > 0);
  for (const plan of runnable) complain(planText(plan));
  if (runnable.length > 0 && !yes) await askFirst(signal);
  const outcomes = await Promise.all(plans.map((plan) => runPlan(plan, userActionLog(process.env), signal)));
  if (outcomes.flat().some(({ result }) => result !== "done")) process.exitCode = 1;
  return outcomes.flat();
}

const refusalsOf = ({ refusals }: Plan) =>
  refusals.map(({ target, message }) => `Left out: ${target}. ${message}`).join("\n");
