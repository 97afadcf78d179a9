/** What every round of the controller owes to earlier submissions. */
import type { Action, Step } from "../../../pools/actions/action";
import { planAction } from "../../../pools/actions/plan";
import { count } from "../../../text/wording";
import type { Decision, Move, Note } from "../../duty";
import type { Queue } from "../../own-jobs";
import type { Fleet } from "../fleet";
import { type Ledger, readLedger } from "../requests/ledger";
import { orphanStep, tallyStep } from "../requests/tally";
import { findFolder } from "./folder";
import { findSpentSeeds, sweepStep } from "./sweep";

/** Looks, and changes nothing. The moves count the guests that have ended, and delete their seeds. */
export async function decideUpkeep(
  fleet: Fleet,
  queue: Queue,
  signal?: AbortSignal,
): Promise<Omit<Decision, "summary">> {
  const { accounts, orphans, unreadable } = await readLedger(queue, signal);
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
  return { moves, notes: unreadable.map(noteOn) };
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

export function noteOn({ id, record, newer }: Ledger["unreadable"][number]): Note {
  const cause = newer
    ? "was made by a later Poolkeeper. Upgrade this copy"
    : `was damaged by an edit. End it with "poolkeeper vm cancel ${id}"`;
  const message = `No guest is submitted for request ${id}: its record, job ${record}, ${cause}.`;
  return { level: "warning", code: "unreadable-request", message };
}
