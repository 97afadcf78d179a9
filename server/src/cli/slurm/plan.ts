import { survey } from "../../provision/slurm/duty";
import type { EntryOptions } from "../choose-entry";
import { print, printJson, table } from "../output";
import { chooseGuest } from "./choose-guest";

export async function showPlan(options: EntryOptions, signal: AbortSignal): Promise<void> {
  const { plan, decision } = await survey(chooseGuest(options), signal);
  const { summary, notes } = decision;
  const moves = decision.moves.map(({ reason }) => reason);
  if (options.format === "json") {
    printJson({ summary, ...plan, notes, moves });
    return;
  }
  const verdicts = plan.verdicts.map(({ job, outcome, reason }) => [job, outcome, reason]);
  const paragraphs = [
    [summary, ...notes.map(({ level, message }) => `${level}: ${message}`)].join("\n"),
    ...(verdicts.length > 0 ? [table(["JOB", "OUTCOME", "WHY"], verdicts)] : []),
    moves.length > 0 ? ["To do:", ...moves].join("\n  ") : "There is nothing to do.",
  ];
  print(paragraphs.join("\n\n"));
}
