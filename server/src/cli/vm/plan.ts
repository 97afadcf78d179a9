import type { Command } from "commander";
import { survey } from "../../provision/vm/duty";
import { type EntryOptions, withEntryOptions } from "../choose-entry";
import { print, printJson } from "../output";
import { interruptible } from "../pools/interruptible";
import { chooseFleet, FLEETS } from "./choose-fleet";
import { describeDecision } from "./status";

export function addPlanCommand(vm: Command): void {
  withEntryOptions(FLEETS, vm.command("plan"))
    .description("say what the controller would do now, and why")
    .action((options: EntryOptions) => interruptible((signal) => showPlan(options, signal)));
}

async function showPlan(options: EntryOptions, signal: AbortSignal): Promise<void> {
  const { plan, decision } = await survey(chooseFleet(options), signal);
  const { summary, notes } = decision;
  const moves = decision.moves.map(({ reason }) => reason);
  if (options.format === "json") {
    const batches = plan.batches.map(({ count, request, reason }) => ({ count, request: request?.id, reason }));
    const removals = plan.removals.map(({ job: { id, name }, kind, reason }) => ({ id, name, kind, reason }));
    printJson({ summary, wanted: plan.wanted, limit: plan.limit, batches, removals, notes, moves });
    return;
  }
  const toDo = moves.length > 0 ? ["To do:", ...moves].join("\n  ") : "There is nothing to do.";
  print(`${describeDecision(decision)}\n\n${toDo}`);
}
