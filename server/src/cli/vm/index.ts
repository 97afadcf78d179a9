import type { Command } from "commander";
import { addHostCommands } from "./hosts";
import { addBuildImageCommand } from "./build-image";
import { addPlanCommand } from "./plan";
import { addRemove } from "./remove";
import { addRequests } from "./requests";
import { addStatusCommand } from "./status";
import { addSubmit } from "./submit";

const PARTS: readonly ((vm: Command) => void)[] = [
  addStatusCommand,
  addPlanCommand,
  addHostCommands,
  addBuildImageCommand,
  addSubmit,
  addRequests,
  addRemove,
];

export function addVmCommands(program: Command): void {
  const vm = program.command("vm").description("build, submit and watch the Linux guests that run as jobs");
  for (const add of PARTS) add(vm);
}
