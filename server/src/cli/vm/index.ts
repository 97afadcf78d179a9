import type { Command } from "commander";
import { addHostCommands } from "./hosts";
import { addBuildImageCommand } from "./build-image";

const PARTS: readonly ((vm: Command) => void)[] = [addHostCommands, addBuildImageCommand];

export function addVmCommands(program: Command): void {
  const vm = program.command("vm").description("build, submit and watch the Linux guests that run as jobs");
  for (const add of PARTS) add(vm);
}
