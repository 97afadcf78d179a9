import { type Command, Option } from "commander";
import type { Intent } from "../../../pools/actions/actions";
import { UsageError } from "../../../text/errors";
import { change, type ChangeOptions, withChangeOptions } from "../change";
import { interruptible } from "../interruptible";
import { SUBJECTS } from "./subjects";

interface DrainFlags extends ChangeOptions {
  readonly quick?: boolean;
  readonly fast?: boolean;
  readonly reason?: string;
  readonly resume?: boolean;
  readonly cancel?: boolean;
  readonly escalate?: boolean;
}

/** Three actions in one command, as in `condor_drain`. */
export function addDrainCommand(program: Command): void {
  withChangeOptions(SUBJECTS.machine.declare(program.command("drain")))
    .description("drain machines, or cancel or escalate their drains")
    .addOption(new Option("--quick", "evict the jobs at once, with time to shut down").conflicts("fast"))
    .option("--fast", "kill the jobs at once")
    .option("--reason <text>", "why, for the slots' DrainReason")
    .option("--resume", "take jobs again once the last one has gone")
    .addOption(
      new Option("--escalate", "make a drain that is under way --quick or --fast").conflicts(["reason", "resume"]),
    )
    .addOption(
      new Option("--cancel", "cancel the drain, and put the machine back in service").conflicts([
        ...["quick", "fast", "reason", "resume", "escalate"],
      ]),
    )
    .action((machines: string[], flags: DrainFlags) =>
      interruptible((signal) => change(intentOf(flags), machines, flags, signal)),
    );
}

function intentOf({ quick, fast, reason, resume, cancel, escalate }: DrainFlags): Intent {
  if (cancel) return { action: "cancelDrain", options: {} };
  const speed = fast ? "fast" : quick ? "quick" : "graceful";
  if (!escalate) return { action: "drain", options: { speed, reason, resume } };
  if (speed === "graceful") throw new UsageError("--escalate needs a speed. Add --quick or --fast.");
  return { action: "escalateDrain", options: { speed } };
}
