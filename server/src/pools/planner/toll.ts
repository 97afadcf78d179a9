import type { ClassAd } from "../../classad/ad";
import { literal } from "../../classad/ast";
import type { Evaluator } from "../../classad/evaluator";
import { Scope } from "../../classad/value";
import type { DrainSpeed } from "../../tools/condor-drain";
import { estimateEvictions, type Eviction } from "../actions/daemons/evictions";

/** What draining one machine would do, if no job ends by itself. */
export interface Toll {
  readonly evictions: readonly Eviction[];
  /** The work lost, in core-seconds. */
  readonly cost: number;
  /** Until its last job is evicted. */
  readonly freeInSeconds: number;
  /** The same, if its jobs also use all their time to shut down. */
  readonly freeWithinSeconds: number;
}

export interface Circumstances {
  readonly speed: DrainSpeed;
  /** In seconds since 1970. */
  readonly now: number;
  readonly evaluator: Evaluator;
}

export function tollOf(slots: readonly ClassAd[], { speed, now, evaluator }: Circumstances): Toll {
  const busy = slots.filter((ad) => ad.string("JobId") !== undefined).map((ad) => withVacateTime(ad, evaluator));
  const evictions = estimateEvictions(busy, speed, now);
  const freeInSeconds = evictions.at(-1)?.inSeconds ?? 0;
  const vacate = speed === "fast" ? 0 : Math.max(0, ...busy.map(vacateTimeOf));
  const cost = Math.round(evictions.reduce((sum, { coreHours }) => sum + coreHours * 3600, 0));
  return { evictions, cost, freeInSeconds, freeWithinSeconds: freeInSeconds + vacate };
}

/** In a whole ad it is an expression, by default `10 * 60`. */
function withVacateTime(ad: ClassAd, evaluator: Evaluator): ClassAd {
  const expr = ad.lookup("MachineMaxVacateTime");
  if (!expr || expr.kind === "literal") return ad;
  const value = evaluator.evaluate(expr, Scope.of(ad));
  return typeof value === "object" ? ad : ad.with([["MachineMaxVacateTime", literal(value)]]);
}

function vacateTimeOf(ad: ClassAd): number {
  return ad.number("MachineMaxVacateTime") ?? 0;
}
