import type { ClassAd } from "../../classad/ad";
import { UNIVERSE } from "../model/universe";

/** Who starts a job. Only the negotiator's are matched with the pool's slots in its cycles. */
export type Starter = "negotiator" | "local" | "scheduler" | "grid" | "parallel" | "router";

const BY_UNIVERSE = new Map<number | undefined, Starter>([
  [UNIVERSE.scheduler, "scheduler"],
  [UNIVERSE.mpi, "parallel"],
  [UNIVERSE.grid, "grid"],
  [UNIVERSE.parallel, "parallel"],
  [UNIVERSE.local, "local"],
]);

export function starterOf(job: ClassAd): Starter {
  const starter = BY_UNIVERSE.get(job.number("JobUniverse"));
  if (starter !== "grid" && job.string("Managed") === "External") return "router";
  return starter ?? (job.boolean("WantParallelScheduling") ? "parallel" : "negotiator");
}
