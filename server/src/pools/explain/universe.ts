import type { ClassAd } from "../../classad/ad";

/** Who starts a job. Only the negotiator's are matched with the pool's slots in its cycles. */
export type Starter = "negotiator" | "local" | "scheduler" | "grid" | "parallel" | "router";

const BY_UNIVERSE = new Map<number | undefined, Starter>([
  [7, "scheduler"],
  [8, "parallel"],
  [9, "grid"],
  [11, "parallel"],
  [12, "local"],
]);

export function starterOf(job: ClassAd): Starter {
  const starter = BY_UNIVERSE.get(job.number("JobUniverse"));
  if (starter !== "grid" && job.string("Managed") === "External") return "router";
  return starter ?? (job.boolean("WantParallelScheduling") ? "parallel" : "negotiator");
}
