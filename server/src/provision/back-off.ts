/** How long to wait while jobs keep failing. It is worked out anew from their history, so a restart forgets nothing. */
import { count } from "../text/wording";
import type { Note } from "./duty";

const FIRST_DELAY_SECONDS = 60;
const LONGEST_DELAY_SECONDS = 30 * 60;
/** One failure can be one bad machine, or bad luck. */
const FREE_FAILURES = 1;
/** After so long without a failure, the earlier ones are forgotten. */
export const MEMORY_SECONDS = 4 * LONGEST_DELAY_SECONDS;

/**
 * What became of a job. Give a running job that is known to work as a success at its start. Leave out a job that
 * proves nothing, such as one that was evicted or withdrawn. Times are seconds since 1970.
 */
export interface Ending {
  readonly at: number;
  /** The jobs of one submission fail together, and count once. */
  readonly cluster: number;
  /** Why it failed, in a whole sentence. Absent for a success. */
  readonly failure?: string;
}

export interface BackOff {
  readonly until: number;
  readonly note: Note;
}

export function delayAfter(failures: number): number {
  if (failures <= FREE_FAILURES) return 0;
  return Math.min(FIRST_DELAY_SECONDS * 2 ** (failures - FREE_FAILURES - 1), LONGEST_DELAY_SECONDS);
}

/** Undefined if another job may be submitted now. */
export function backOff(endings: readonly Ending[], now: number): BackOff | undefined {
  const streak: Ending[] = [];
  for (const ending of endings.toSorted((a, b) => b.at - a.at)) {
    if (ending.failure === undefined || (streak.at(-1)?.at ?? now) - ending.at > MEMORY_SECONDS) break;
    streak.push(ending);
  }
  const [last] = streak;
  const failures = new Set(streak.map(({ cluster }) => cluster)).size;
  const delay = delayAfter(failures);
  if (!last || delay === 0 || last.at + delay <= now) return undefined;
  const until = last.at + delay;
  const wait = `so the next waits until ${new Date(until * 1000).toISOString()}`;
  const message = `${count(failures, "submission")} in a row failed, ${wait}. The last: ${last.failure ?? ""}`;
  return { until, note: { level: "warning", code: "backing-off", message } };
}
