import type { Command } from "commander";
import { change, type ChangeOptions, withChangeOptions } from "../change";
import { interruptible } from "../interruptible";

export function addDrainCommand(program: Command): void {
  withChangeOptions(program.command("drain"))
    .description("drain machines gracefully, or cancel their drains")
    .argument("<machine...>", "a machine's full name, or the name of one of its slots")
    .option("--cancel", "cancel the drain, and put the machine back in service")
    .action((machines: string[], options: ChangeOptions & { cancel?: boolean }) =>
      interruptible((signal) =>
        change({ action: options.cancel ? "cancelDrain" : "drain", options: {} }, machines, options, signal),
      ),
    );
}
