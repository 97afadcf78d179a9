import type { Command } from "commander";
import { explainJob } from "../../../pools/explain/explain";
import { describeExplanation } from "../../../pools/explain/report";
import { parseJobName } from "../../../pools/jobs/ids";
import { print, printJson } from "../../output";
import { choosePool } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";

interface WhyOptions extends PoolOptions {
  readonly schedd?: string;
}

export function addExplainCommands(program: Command): void {
  withPoolOptions(program.command("why"))
    .description("explain why a job waits, idle or held, and what would cure it")
    .argument("<id>", "CLUSTER.PROC, CLUSTER or SCHEDD#CLUSTER.PROC")
    .option("--schedd <name>", "whose job, if the pool has more than one schedd")
    .action(why);
}

async function why(id: string, options: WhyOptions): Promise<void> {
  const { schedd = options.schedd, ...job } = parseJobName(id);
  const pool = choosePool(options);
  const explanation = await interruptible((signal) => explainJob(pool, { ...job, schedd }, signal));
  if (options.format === "json") printJson(explanation);
  else print(describeExplanation(explanation));
}
