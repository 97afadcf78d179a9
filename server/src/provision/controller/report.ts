/** What a round came to. The latest is kept in the schedd, where anyone who can read the queue finds it. */
import * as z from "zod";
import { redact } from "../../pools/snapshot/secrets";
import { count } from "../../text/wording";

/** It is written to the schedd's job log in every round, on a command line. */
const MOST_ENTRIES = 8;
const LONGEST_TEXT = 600;

const moveSchema = z.object({
  reason: z.string(),
  result: z.enum(["done", "failed", "unknown", "postponed"]),
  message: z.string(),
});

export const reportSchema = z.object({
  /** Seconds since 1970. */
  time: z.number(),
  /** The id of the copy that made it. */
  by: z.string(),
  /** Digests of the settings that it went by. */
  settings: z.record(z.string(), z.string()).optional(),
  /** Where the round could not be finished, this says why. */
  summary: z.string(),
  finished: z.boolean(),
  notes: z.array(z.object({ level: z.enum(["info", "warning"]), code: z.string(), message: z.string() })),
  moves: z.array(moveSchema),
});

export type MoveReport = z.infer<typeof moveSchema>;
export type Report = z.infer<typeof reportSchema>;

export function wentWell({ finished, moves }: Report): boolean {
  return finished && moves.every(({ result }) => result === "done");
}

/** What went wrong is kept before what went well. */
export function abridged(report: Report): Report {
  const notes = foremost(report.notes, ({ level }) => level === "warning");
  const moves = foremost(report.moves, ({ result }) => result !== "done");
  const rest = report.notes.length + report.moves.length - notes.length - moves.length;
  const more = { level: "info", code: "abridged", message: `The log has ${count(rest, "more line")}.` } as const;
  return {
    ...report,
    summary: cut(report.summary),
    notes: [...notes.map((note) => ({ ...note, message: cut(note.message) })), ...(rest > 0 ? [more] : [])],
    moves: moves.map((move) => ({ ...move, reason: cut(move.reason), message: cut(move.message) })),
  };
}

function foremost<Entry>(entries: readonly Entry[], isUrgent: (entry: Entry) => boolean): Entry[] {
  const kept = new Set([...entries.filter(isUrgent), ...entries.filter((e) => !isUrgent(e))].slice(0, MOST_ENTRIES));
  return entries.filter((entry) => kept.has(entry));
}

function cut(text: string): string {
  const safe = redact(text);
  return safe.length > LONGEST_TEXT ? `${safe.slice(0, LONGEST_TEXT)}…` : safe;
}
