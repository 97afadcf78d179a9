import type { ClassAd } from "../../classad/ad";
import { UNIVERSE, WITHOUT_SLOT } from "../model/universe";

export function needsSlot(job: ClassAd): boolean {
  return !WITHOUT_SLOT.includes(job.number("JobUniverse") ?? UNIVERSE.vanilla);
}

export function isVanilla(job: ClassAd): boolean {
  return job.number("JobUniverse") === UNIVERSE.vanilla;
}
