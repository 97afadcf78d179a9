/** What every round of the controller owes to earlier submissions. */
import type { Action, Step } from "../../../pools/actions/action";
import { planAction } from "../../../pools/actions/plan";
import { count } from "../../../text/wording";
import type { Decision, Move } from "../../duty";
import type { Queue } from "../../own-jobs";
import type { Fleet } from "../fleet";
import { readLedger } from "../requests/ledger";
import { notesOnRequests } from "../requests/notes";
import { orphanStep, tallyStep } from "../requests/tally";
import { findFolder } from "./folder";
import { findSpentSeeds, sweepStep } from "./sweep";

/** Looks, and changes nothing. The moves count the guests that have ended, and delete their seeds. */
export async function decideUpkeep(
  fleet: Fleet,
  queue: Queue,
  signal?: AbortSignal,
): Promise<Omit<Decision, "summary">> {
  const ledger = await readLedger(queue, signal);
  const { accounts, orphans } = ledger;
  const folder = await findFolder(queue.access, fleet.tag.name, signal);
  const seeds = await findSpentSeeds(queue, folder, signal);
  const moves = accounts
    .filter(({ tally }) => tally.ids.length > 0)
    .map((account) => {
      const reason = `Count the ended jobs of request ${account.id}, up to job ${account.tally.ids.at(-1) ?? ""}.`;
      return moveOf(fleet, "vm-count", "Count the ended guests of", reason, tallyStep(queue, account));
    });
  if (orphans.length > 0) {
    const reason = `Let ${count(orphans.length, "ended job")} leave the queue, whose request is gone.`;
    moves.push(moveOf(fleet, "vm-count", "Let go the ended jobs of", reason, orphanStep(queue, orphans)));
  }
  if (seeds.length > 0) {
    const reason = `Delete ${count(seeds.length, "seed")} that no job needs.`;
    moves.push(moveOf(fleet, "vm-sweep", "Delete", reason, sweepStep(queue, folder, seeds)));
  }
  return { moves, notes: notesOnRequests(ledger) };
}

/** What has ended stays so, and so these steps need no second look when their turn comes. */
function moveOf({ pool }: Fleet, name: string, verb: string, reason: string, step: Step): Move {
  const action: Action<object> = {
    noun: "record",
    tools: step.calls.map(({ program }) => program),
    verb: () => verb,
    prepare: () => Promise.resolve({ steps: [step], refusals: new Map() }),
  };
  return { reason, plan: (signal) => planAction(pool, { name, action, options: {} }, step.targets, signal) };
}
