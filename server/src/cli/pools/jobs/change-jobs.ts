import { type Command, InvalidArgumentError } from "commander";
import type { Intent } from "../../../pools/actions/actions";
import type { Naming } from "../../../pools/actions/jobs/find-jobs";
import { UsageError } from "../../../text/errors";
import { change, type ChangeOptions, withChangeOptions } from "../change";
import { interruptible } from "../interruptible";
import { selectionFor } from "../selection";

interface JobOptions extends ChangeOptions {
  readonly schedd?: string;
  readonly constraint?: string;
  readonly reason?: string;
  readonly fast?: boolean;
}

const WITH_REASON = [
  ["hold", "stop jobs, and keep them from running until they are released"],
  ["release", "let held jobs run again"],
  ["remove", "take jobs out of the queue for good"],
] as const;

export function addJobChangeCommands(program: Command): void {
  for (const [action, description] of WITH_REASON) {
    onJobs(program.command(action).description(description))
      .option("--reason <text>", "why, for the job's ad and event log")
      .action((ids: string[], options: JobOptions) =>
        changeJobs(ids, options, (naming) => ({ action, options: { ...naming, reason: options.reason } })),
      );
  }

  onJobs(program.command("vacate").description("evict running jobs, which then wait for a slot again"))
    .option("--fast", "kill them at once")
    .action((ids: string[], options: JobOptions) =>
      changeJobs(ids, options, (naming) => ({ action: "vacate", options: { ...naming, fast: options.fast } })),
    );

  const edit = program
    .command("edit")
    .description("set an attribute of jobs")
    .argument("<attribute>", "its name, such as RequestMemory")
    .argument("<value>", `a ClassAd expression. A string needs its own quotes: '"text"'`);
  onJobs(edit).action((attribute: string, value: string, ids: string[], options: JobOptions) =>
    changeJobs(ids, options, (naming) => ({ action: "edit", options: { ...naming, attribute, value } })),
  );

  const priority = program
    .command("priority")
    .description("set the order in which one user's jobs start")
    .argument("<priority>", "a whole number. Higher starts first, and the default is 0", wholeNumber);
  onJobs(priority).action((priority: number, ids: string[], options: JobOptions) =>
    changeJobs(ids, options, (naming) => ({ action: "priority", options: { ...naming, priority } })),
  );
}

function onJobs(command: Command): Command {
  return withChangeOptions(command)
    .argument("[id...]", "CLUSTER.PROC, CLUSTER or SCHEDD#CLUSTER.PROC")
    .option("--schedd <name>", "whose jobs, if the pool has more than one schedd")
    .option("--constraint <expr>", "in place of ids: the jobs for which this ClassAd expression is true");
}

function changeJobs(ids: readonly string[], options: JobOptions, intentFor: (naming: Naming) => Intent) {
  const { constraint } = selectionFor(options, []);
  if (ids.length > 0 && constraint !== undefined) throw new UsageError("Give job ids or --constraint, not both.");
  if (ids.length === 0 && constraint === undefined) throw new UsageError("Name the jobs: give ids, or --constraint.");
  const intent = intentFor({ schedd: options.schedd, byConstraint: constraint !== undefined });
  return interruptible((signal) => change(intent, constraint === undefined ? ids : [constraint], options, signal));
}

function wholeNumber(text: string): number {
  if (!/^[+-]?\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number, and then the jobs.");
  return Number(text);
}
