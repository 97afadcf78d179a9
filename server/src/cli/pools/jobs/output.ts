import { type Command, Option } from "commander";
import { type JobFile, readJobFile } from "../../../pools/job-files";
import { UserError } from "../../../text/errors";
import { print, printJson } from "../../output";
import { choosePool } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";

interface OutputOptions extends PoolOptions {
  readonly schedd?: string;
  readonly error?: boolean;
  readonly events?: boolean;
}

export function addOutputCommand(program: Command): void {
  withPoolOptions(program.command("output"))
    .description("print the end of a job's standard output, standard error or event log")
    .argument("<id>", "CLUSTER.PROC or SCHEDD#CLUSTER.PROC")
    .option("--schedd <name>", "whose job, if the pool has more than one schedd")
    .option("--error", "its standard error")
    .addOption(new Option("--events", "its event log").conflicts("error"))
    .action((id: string, options: OutputOptions) => interruptible((signal) => printOutput(id, options, signal)));
}

async function printOutput(id: string, options: OutputOptions, signal: AbortSignal): Promise<void> {
  const { name, access } = choosePool(options);
  if (!access) throw new UserError(`Pool ${name} is a snapshot, which has no job's files. Choose a live pool.`);
  const file: JobFile = options.events ? "events" : options.error ? "error" : "output";
  const job = options.schedd === undefined || id.includes("#") ? id : `${options.schedd}#${id}`;
  const text = await readJobFile(access, job, file, signal);
  if (options.format === "json") printJson({ job: id, file, text });
  else if (text !== "") print(text.replace(/\r?\n$/, "").replaceAll("\r\n", "\n"));
}
