import type { Command } from "commander";

const PARTS: readonly ((vm: Command) => void)[] = [];

export function addVmCommands(program: Command): void {
  const vm = program.command("vm").description("build, submit and watch the Linux guests that run as jobs");
  for (const add of PARTS) add(vm);
}
