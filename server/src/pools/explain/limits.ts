/** Concurrency limits, as the negotiator reads them. */
import type { ClassAd } from "../../classad/ad";
import type { Knobs } from "./facts";

const CLAIM = /^([a-z_]\w*(?:\.[a-z_]\w*)?)(?::(.*))?$/;

export interface Claim {
  readonly limit: string;
  readonly amount: number;
}

/** Reads such a list as `licence, db.reads:2`. The negotiator ignores a name that is not valid. */
export function claimsOf(ad: ClassAd, attribute = "ConcurrencyLimits"): Claim[] {
  const items =
    ad
      .string(attribute)
      ?.toLowerCase()
      .split(/[\s,]+/) ?? [];
  return items.flatMap((item) => {
    const [, limit, amount = ""] = CLAIM.exec(item) ?? [];
    return limit === undefined ? [] : { limit, amount: parseFloat(amount) > 0 ? parseFloat(amount) : 1 };
  });
}

/** The first of these that is set gives the limit's size. */
export function knobsOfLimit(limit: string): string[] {
  const [set, member] = limit.toUpperCase().split(".");
  const ofSet = member === undefined ? [] : [`CONCURRENCY_LIMIT_DEFAULT_${set ?? ""}`];
  return [`${limit.toUpperCase()}_LIMIT`, ...ofSet, "CONCURRENCY_LIMIT_DEFAULT"];
}

/** Nothing, if no knob sets it, or the one that does is not a plain number. */
export function sizeOfLimit(limit: string, knobs: Knobs | undefined): { knob: string; size: number } | undefined {
  const knob = knobsOfLimit(limit).find((name) => knobs?.has(name));
  const size = Number(knobs?.get(knob ?? ""));
  return knob === undefined || Number.isNaN(size) ? undefined : { knob, size };
}
