import { userActionLog } from "../../../pools/actions/log";
import { type Outcome, planAction } from "../../../pools/actions/plan";
import { runPlan } from "../../../pools/actions/run";
import { fetchOutput } from "../../../pools/placement/fetch";
import { follow } from "../../../pools/placement/follow";
import { planBest } from "../../../pools/placement/ranking";
import { needsFetching } from "../../../pools/placement/route";
import type { Dispatch } from "../../../pools/placement/send";
import { workOfFile } from "../../../pools/placement/work";
import { UserError } from "../../../text/errors";
import { complain } from "../../output";
import { carryOutPlan, type ChangeOptions } from "../change";
import { type PlacementOptions, scopeOf } from "./scope";

const WAITING = "This command then waits for the jobs to end, and fetches any output that does not come by itself.";

export async function submitBest(
  file: string,
  options: ChangeOptions & PlacementOptions & { readonly wait?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const { plan, dispatch } = await planBest(await workOfFile(file, options.folder), scopeOf(options), signal);
  if (!options.wait) return carryOutPlan(plan, options, signal);
  const waiting = { ...plan, consequences: [...plan.consequences, WAITING] };
  return carryOutPlan(waiting, options, signal, async ([sent]) => {
    if (sent?.result !== "done") return [];
    complain(sent.message);
    return seeThrough(dispatch, signal).catch((error: unknown): Outcome[] => {
      if (!(error instanceof UserError)) throw error;
      return [
        { target: sent.target, result: "unknown", message: `The jobs go on, but waiting ended. ${error.message}` },
      ];
    });
  });
}

/** A job that failed has output too, which says why. */
async function seeThrough(dispatch: Dispatch, signal: AbortSignal): Promise<Outcome[]> {
  const { route, file, env } = dispatch;
  const ending = await follow(dispatch, complain, signal);
  if (ending.result === "unknown" || !needsFetching(route.entry)) return [ending];
  const choice = {
    name: "fetch",
    action: fetchOutput,
    options: { schedd: route.entry.schedd, folder: file.folder, env },
  };
  const plan = await planAction(route.entry.pool, choice, [ending.target], signal);
  return [ending, ...(await runPlan(plan, userActionLog(env), signal))];
}
