/** The words that the controller, the command and the editor share. */
import { count } from "../../text/wording";
import { describeSize } from "../slurm/plan/size";
import type { Cost } from "./cost";
import type { RemovalCause, State } from "./model";
import type { Size } from "./placeholder";

export const STATES: Readonly<Record<State, string>> = {
  ready: "It holds a slot, which a job can have at once.",
  waiting: "It waits for a slot, like any job.",
  held: "It is held. The controller will replace it.",
  taken: "A caller is moving a job onto its slot.",
  used: "Its slot went to a job. The controller will remove it.",
  leaving: "It is leaving the queue.",
};

export const REMOVAL_CAUSES: Readonly<Record<RemovalCause, string>> = {
  used: "used, and left behind",
  held: "held",
  "worn-out": "on a claim that is past CLAIM_WORKLIFE, and cannot be handed over",
  relieved: "relieved by its successor",
  surplus: "more than are wanted at this hour",
  unlisted: "of a size or a user that the settings no longer list",
  "by-hand": "by hand",
};

/** "2 placeholders (1 core, 2 GiB) of alice's". */
export function describeSome(amount: number, size: Size, owner: string): string {
  return `${count(amount, "placeholder")} (${describeSize(size)}) of ${owner}'s`;
}

export function describeHours(hours: number): string {
  return String(Number(hours.toFixed(hours < 10 ? 2 : 0)));
}

export function describeCost({ spent, since, withHistory, idleCores, perDay, perWeek }: Cost): string {
  const start = since === undefined ? "" : ` since ${new Date(since * 1000).toISOString().slice(0, 16)}Z`;
  const gap = withHistory ? "" : ", of those in the queue only, since the schedd offers no history";
  return (
    `Idle core-hours: ${describeHours(spent)}${start}${gap}. As configured, ${describeHours(perDay)} a working day and ` +
    `${describeHours(perWeek)} a week. Held now: ${count(idleCores, "core")}.`
  );
}
