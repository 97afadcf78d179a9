import type { Command } from "commander";
import { type JobName, parseJobName } from "../../pools/jobs/ids";
import { diagnoseStart } from "../../pools/latency/diagnose";
import { type JobClass, PAST_JOBS } from "../../pools/latency/job-class";
import { describeDiagnosis } from "../../pools/latency/report";
import { UsageError } from "../../text/errors";
import { print, printJson } from "../output";
import { choosePool } from "./choose-pool";
import { interruptible } from "./interruptible";
import { type PoolOptions, withPoolOptions } from "./pool-options";
import { countFrom } from "./records/count";

interface WhySlowOptions extends PoolOptions {
  readonly constraint?: string;
  readonly schedd?: string;
  readonly limit: number;
}

export function addLatencyCommand(program: Command): void {
  withPoolOptions(program.command("why-slow"))
    .description("say where the wait for a job's start goes, and what would shorten it")
    .argument("[id]", "CLUSTER.PROC, CLUSTER or SCHEDD#CLUSTER.PROC")
    .option("--constraint <expr>", "instead of one job, all in the queues and the history for which this is true")
    .option("--schedd <name>", "whose jobs, if the pool has more than one schedd")
    .option("--limit <count>", "the most jobs to take from each schedd's history", countFrom(1), PAST_JOBS)
    .action(whySlow);
}

async function whySlow(id: string | undefined, options: WhySlowOptions): Promise<void> {
  const asked = whatIsAsked(id, options);
  const pool = choosePool(options);
  const diagnosis = await interruptible((signal) => diagnoseStart(pool, asked, signal));
  if (options.format === "json") printJson(diagnosis);
  else print(describeDiagnosis(diagnosis));
}

function whatIsAsked(id: string | undefined, { constraint, schedd, limit }: WhySlowOptions): JobName | JobClass {
  if (id === undefined && constraint !== undefined) return { constraint, schedd, limit };
  if (id === undefined || constraint !== undefined) throw new UsageError("Give either a job's id or --constraint.");
  const name = parseJobName(id);
  return { ...name, schedd: name.schedd ?? schedd };
}
