import { describePlan } from "../../pools/actions/plan";
import type { Decision, Duty } from "../duty";
import type { Journal } from "./journal";
import { describeFailure } from "./failure";

export function tellDecision(journal: Journal, { summary, notes }: Decision): void {
  journal.state({ level: "info", code: "summary", message: summary });
  for (const note of notes) journal.state(note);
}

/** Says what a round would do. It takes no lease and changes nothing. False if a part of it could not be planned. */
export async function dryRun(duty: Duty, journal: Journal, signal: AbortSignal): Promise<boolean> {
  try {
    const decision = await duty.decide(signal);
    tellDecision(journal, decision);
    let whole = true;
    for (const move of decision.moves) {
      const { reason } = move;
      const plan = await move.plan(signal);
      const { question, consequences, leftOut, commands } = describePlan(plan);
      if (plan.steps.length > 0) {
        journal.say({ level: "info", code: "planned", reason, message: question, consequences, commands });
      } else if (leftOut.length > 0) {
        journal.say({ level: "error", code: "refused", reason, message: leftOut.join(" ") });
      }
      whole &&= leftOut.length === 0;
    }
    return whole;
  } catch (error) {
    journal.say({ level: "error", code: "unfinished", message: describeFailure(error) });
    return false;
  }
}
