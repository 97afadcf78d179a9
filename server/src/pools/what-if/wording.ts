/** The same words for a lens and the shell. */
import { figure } from "../model/wording";
import type { Forecast } from "./forecast";
import type { MatchCount } from "./matching";
import type { Kind } from "./policies";

/** What it does, and to which jobs. */
export const DEEDS: Readonly<Record<Kind, readonly [verb: string, noun: string]>> = {
  START: ["admit", "idle job"],
  PREEMPT: ["evict", "running job"],
  WANT_HOLD: ["hold", "running job"],
  SUSPEND: ["suspend", "running job"],
  CONTINUE: ["resume", "suspended job"],
  SYSTEM_PERIODIC_HOLD: ["hold", "job"],
  SYSTEM_PERIODIC_RELEASE: ["release", "held job"],
  SYSTEM_PERIODIC_REMOVE: ["remove", "job"],
  SYSTEM_PERIODIC_VACATE: ["be true for", "running job"],
  SUBMIT_REQUIREMENT: ["have refused", "job"],
};

function share(part: number, whole: number, noun: string): string {
  return `${figure(part)} of ${figure(whole)} ${noun}${whole === 1 ? "" : "s"}`;
}

export function matchHeadline(counts: Omit<MatchCount, "clauses">, pool: string, firstOfMany: boolean): string {
  const { slots, matching, fitsNow } = counts;
  const room = fitsNow === matching ? "" : ` · ${fitsNow === 0 ? "none" : figure(fitsNow)} with room now`;
  return `${firstOfMany ? "the first job " : ""}matches ${share(matching, slots, "slot")} in ${pool}${room}`;
}

export function policyHeadline(forecast: Forecast, pool: string): string {
  const { kind, counts, obstacle = "", unsure, partial } = forecast;
  if (!counts) return obstacle;
  const [verb, noun] = DEEDS[kind];
  return [
    `would ${verb} ${share(counts.affected, counts.considered, noun)} in ${pool}`,
    counts.later > 0 && `true for ${figure(counts.later)} running too, which a reconfig does not reach`,
    counts.untold > 0 && `cannot tell for ${figure(counts.untold)}`,
    kind === "SYSTEM_PERIODIC_VACATE" ? "but HTCondor never evaluates it" : describeChange(forecast),
    partial && "some queues are missing",
    unsure && "unless something unknown changes it",
  ]
    .filter(Boolean)
    .join(" · ");
}

function describeChange({ change, counts }: Forecast): string | false {
  if (!change) return counts?.considered !== 0 && "the running value is not known";
  const { more, fewer, notCompared } = change;
  const parts = [more > 0 && `${figure(more)} more`, fewer > 0 && `${figure(fewer)} fewer`].filter(Boolean);
  const rest = notCompared > (counts?.untold ?? 0) ? ` (${figure(notCompared)} not compared)` : "";
  return (parts.length > 0 ? `${parts.join(" and ")} than the running value` : "the same as the running value") + rest;
}
