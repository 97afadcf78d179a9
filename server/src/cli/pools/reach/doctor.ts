import type { Command } from "commander";
import { diagnose } from "../../../pools/doctor/diagnose";
import { reportOf } from "../../../pools/doctor/report";
import { print, printJson } from "../../output";
import { choosePools } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";

export function addDoctorCommand(program: Command): void {
  withPoolOptions(program.command("doctor"))
    .description("diagnose your access to each pool, and say how to cure it")
    .action((options: PoolOptions) => interruptible((signal) => doctor(options, signal)));
}

async function doctor(options: PoolOptions, signal: AbortSignal): Promise<void> {
  const diagnoses = await Promise.all(choosePools(options).map((pool) => diagnose(pool, signal)));
  if (options.format === "json") printJson(diagnoses);
  else print(reportOf(diagnoses));
  if (diagnoses.some(({ ok }) => !ok)) process.exitCode = 1;
}
