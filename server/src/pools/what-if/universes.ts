import type { ClassAd } from "../../classad/ad";

const [VANILLA, SCHEDULER, GRID, LOCAL] = [5, 7, 9, 12];

/** The others run on the access point or are sent elsewhere, and have no shadow. */
export function needsSlot(job: ClassAd): boolean {
  return ![SCHEDULER, GRID, LOCAL].includes(job.number("JobUniverse") ?? VANILLA);
}

export function isVanilla(job: ClassAd): boolean {
  return job.number("JobUniverse") === VANILLA;
}
