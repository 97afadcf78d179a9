/**
 * Nodes that are named like a pilot's, but whose pilot this schedd and account never had. They are what a change of
 * `schedd` or `account` leaves behind, with their jobs still running, so they must not pass for stale.
 */
import { someOf } from "../../text/wording";
import type { Note } from "../duty";
import { ownHistory, type Queue } from "../own-jobs";
import type { World } from "./model";
import { isPilotNode, toPilot } from "./pilot-job";

const SILENT = ["DOWN", "NOT_RESPONDING"];

/** One that no longer answers is stale, whoever's it was. With no history, none can be told. */
export async function findStrangers(
  queue: Queue,
  { settings, nodes, pilots }: Pick<World, "settings" | "nodes" | "pilots">,
  signal?: AbortSignal,
): Promise<string[]> {
  const queued = new Set(pilots.map(({ node }) => node));
  const orphans = nodes
    .filter(({ name, states }) => isPilotNode(settings, name) && !states.some((state) => SILENT.includes(state)))
    .flatMap(({ name }) => (queued.has(name) ? [] : name));
  const history = orphans.length > 0 ? await ownHistory(queue, [], signal) : undefined;
  if (!history) return [];
  const ended = new Set(history.map((ad) => toPilot(settings, ad).node));
  return orphans.filter((name) => !ended.has(name));
}

export function notesOnStrangers({ schedd, tag }: Queue, strangers: readonly string[]): Note[] {
  if (strangers.length === 0) return [];
  const message =
    `Neither the queue nor the recent history of ${schedd.name} has a pilot of ${tag.account}'s for ${someOf(strangers)}. ` +
    "Such a node is left alone while it answers Slurm. Check that no other schedd or account runs this guest.";
  return [{ level: "warning", code: "unknown-node", message }];
}
