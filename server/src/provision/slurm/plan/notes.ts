import { count, duration, someOf } from "../../../text/wording";
import type { Note } from "../../duty";
import type { Verdict, World } from "../model";
import type { Want } from "./waiting";

/** So that a long queue does not flood the log. The verdicts have every reason. */
const MOST_REASONS = 5;

const NOTED = [
  { outcome: "never", level: "warning", code: "never" },
  { outcome: "capped", level: "info", code: "at-cap" },
  { outcome: "backing-off", level: "warning", code: "backing-off" },
] as const;

export function notesOn({ settings }: World, wants: readonly Want[], verdicts: readonly Verdict[]): Note[] {
  const notes: Note[] = NOTED.flatMap(({ outcome, level, code }) =>
    byReason(verdicts.filter((verdict) => verdict.outcome === outcome)).map((message) => ({ level, code, message })),
  );
  const unlimited = wants.filter(({ job }) => job.demand.limitMinutes === undefined).map(({ job }) => job.id);
  if (unlimited.length === 0) return notes;
  const risk = `No time limit is set, and a pilot is sure to outlast only ${duration(settings.jobHours * 3600)}.`;
  const message = `${jobsNamed(unlimited)}: ${risk} Give the partition a MaxTime.`;
  return [...notes, { level: "warning", code: "no-time-limit", message }];
}

function byReason(verdicts: readonly Verdict[]): string[] {
  const groups = new Map<string, string[]>();
  const others: string[] = [];
  for (const { job, reason } of verdicts) {
    if (!groups.has(reason) && groups.size < MOST_REASONS) groups.set(reason, []);
    (groups.get(reason) ?? others).push(job);
  }
  const messages = [...groups].map(([reason, jobs]) => `${jobsNamed(jobs)}: ${reason}`);
  return others.length === 0
    ? messages
    : [...messages, `The like holds for ${count(others.length, "more job")}: ${someOf(others)}.`];
}

const jobsNamed = (ids: readonly string[]) => `${ids.length > 1 ? "Jobs" : "Job"} ${someOf(ids)}`;
