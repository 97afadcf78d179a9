import type { Startd } from "../actions/daemons/startd";
import { isInUse, toSlot } from "../model/slot";
import { hidesJobs, withoutGhosts } from "./candidates";

/** How far one machine's drain has come. */
export interface Standing {
  readonly machine: string;
  /** `resumed`: it emptied, and takes jobs again. `lost`: the collector stopped listing it. */
  readonly state: "unknown" | "draining" | "empty" | "resumed" | "cancelled" | "lost";
  /** The claims that it still has, while it is `draining`. */
  readonly jobs: number;
}

/** `resumes` is whether the drain was to end by itself. */
export function standingOf({ name: machine, ads, anchor, draining }: Startd, resumes: boolean): Standing {
  const claimed = withoutGhosts(ads).filter((ad) => isInUse(toSlot(ad)));
  if (draining && hidesJobs(ads)) return { machine, state: "draining", jobs: anchor.number("NumDynamicSlots") ?? 1 };
  // Not by the activity, which can stay Retiring on a machine that is empty.
  if (draining) return { machine, state: claimed.length > 0 ? "draining" : "empty", jobs: claimed.length };

  // A startd does not say how its drain ended, but only one that was cancelled leaves older jobs behind.
  // After a restart it knows of no drain at all.
  const stopped = anchor.number("LastDrainStopTime");
  const ranOut = stopped !== undefined && !claimed.some((ad) => (ad.number("JobStart") ?? Infinity) < stopped);
  return { machine, state: resumes && ranOut ? "resumed" : "cancelled", jobs: 0 };
}
