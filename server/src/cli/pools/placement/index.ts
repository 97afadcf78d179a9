import { existsSync } from "node:fs";
import type { Command } from "commander";
import { planAction } from "../../../pools/actions/plan";
import { parseJobName } from "../../../pools/jobs/ids";
import { fetchOutput } from "../../../pools/placement/fetch";
import { describeRanking, place } from "../../../pools/placement/ranking";
import { workOfFile, workOfJob } from "../../../pools/placement/work";
import { print, printJson } from "../../output";
import { carryOutPlan, type ChangeOptions, withChangeOptions } from "../change";
import { choosePool } from "../choose-pool";
import { interruptible } from "../interruptible";
import { withPoolOptions } from "../pool-options";
import { type PlacementOptions, scopeOf, withRouteOption } from "./scope";

const JOB_NAME = /^(?:.+#)?\d+(?:\.\d+)?$/;

export function addPlacementCommands(program: Command): void {
  withRouteOption(withPoolOptions(program.command("rank")))
    .description("rank the pools for a submit file or an idle job, with reasons")
    .argument("<file-or-job>", "a submit file, or an idle job of the pool that --pool names, as [SCHEDD#]CLUSTER.PROC")
    .option("--schedd <name>", "whose job it is, or where a file would be submitted")
    .option("--folder <path>", "where a file's relative paths start (default: its own folder)")
    .action((subject: string, options: PlacementOptions) => interruptible((signal) => rank(subject, options, signal)));

  withChangeOptions(program.command("fetch"))
    .description("bring back the output of jobs that were spooled, or sent over ssh by submit --best")
    .argument("<id...>", "CLUSTER.PROC, CLUSTER or SCHEDD#CLUSTER.PROC")
    .option("--schedd <name>", "whose jobs, if the pool has more than one schedd")
    .option("--folder <path>", "where output from over ssh is put", ".")
    .action((ids: string[], options: ChangeOptions & { schedd?: string; folder: string }) =>
      interruptible(async (signal) => {
        const { schedd, folder } = options;
        const choice = { name: "fetch", action: fetchOutput, options: { schedd, folder, env: process.env } };
        await carryOutPlan(await planAction(choosePool(options), choice, ids, signal), options, signal);
      }),
    );
}

async function rank(subject: string, options: PlacementOptions, signal: AbortSignal): Promise<void> {
  const isJob = JOB_NAME.test(subject) && !existsSync(subject);
  // Of a job, --pool and --schedd say where it waits, and every pool is still ranked.
  const scope = scopeOf(isJob ? { ...options, pool: undefined, schedd: undefined } : options);
  const work = await (isJob ? findWaiting(subject, options, signal) : workOfFile(subject, options.folder));
  const { ranking } = await place(work, scope, signal);
  if (options.format === "json") printJson(ranking);
  else print(describeRanking(ranking));
  if (ranking.best === null) process.exitCode = 1;
}

function findWaiting(id: string, options: PlacementOptions, signal: AbortSignal) {
  const { schedd = options.schedd, ...job } = parseJobName(id);
  return workOfJob(choosePool(options), { ...job, schedd }, signal);
}
