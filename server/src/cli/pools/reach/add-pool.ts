import path from "node:path";
import type { Command } from "commander";
import { addPool, checkNewPool } from "../../../pools/add-pool";
import { diagnose } from "../../../pools/doctor/diagnose";
import { reportOf } from "../../../pools/doctor/report";
import { openPool } from "../../../pools/pool";
import { userSettingsFile } from "../../../pools/settings/location";
import type { PoolSettings } from "../../../pools/settings/schema";
import { UserError } from "../../../text/errors";
import { formatOption, print, printJson } from "../../output";
import { confirm } from "../confirm";
import { interruptible } from "../interruptible";
import { terminalLogins } from "./prompt";

interface Options extends Omit<PoolSettings, "name"> {
  readonly force?: boolean;
  readonly settings?: string;
  readonly format: "text" | "json";
}

export function addAddPoolCommand(program: Command): void {
  program
    .command("add-pool")
    .description("test the way to a pool, and add it to the settings")
    .argument("<name>", "what to call it")
    .option("--collector <host>", "its central manager, as host or host:port")
    .option("--ssh <host>", "run HTCondor's tools on this host")
    .option("--snapshot <path>", "a snapshot's folder, or a file of condor_status -long output")
    .option("--read-only", "refuse every change to it")
    .option("--deadline <seconds>", "how long a tool may take", Number)
    .option("--force", "add it even if the test fails")
    .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc")
    .addOption(formatOption("text", "json"))
    .action((name: string, options: Options) => interruptible((signal) => testAndAdd(name, options, signal)));
}

async function testAndAdd(name: string, options: Options, signal: AbortSignal): Promise<void> {
  const { env } = process;
  const { force = false, settings, format, snapshot, ...fields } = options;
  const file = path.resolve(settings ?? userSettingsFile(env));
  const pool = { name, ...fields, snapshot: snapshot && path.resolve(snapshot) };
  checkNewPool(file, pool, env);

  const diagnosis = await diagnose(openPool(pool, env, terminalLogins(env)), signal);
  if (format === "text") print(reportOf([diagnosis]));
  const mayAsk = format === "text" && process.stdin.isTTY;
  const added = diagnosis.ok || force || (mayAsk && (await confirm("Add it anyway?", signal)));
  if (added) addPool(file, pool, env);

  if (format === "json") printJson({ ...diagnosis, added, file });
  else if (added) print(`Added ${name} to ${file}.`);
  if (!added) throw new UserError(`The test failed, so ${name} was not added. To add it anyway, give --force.`);
}
