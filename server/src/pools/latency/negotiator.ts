/** Which negotiator serves a job, and how long a job can wait for its cycle. */
import type { ClassAd } from "../../classad/ad";
import { byConstraint } from "../explain/causes/ignored";
import type { Facts, Negotiator } from "../explain/facts";
import { assess, type Situation } from "../explain/situation";
import { knobTest } from "../explain/values";
import type { KnobName, Pace } from "./knobs";
import type { Cycles } from "./model";

/** The default of NEGOTIATION_CYCLE_STATS_LENGTH. */
const REPORTED = [0, 1, 2];

export interface Service {
  /** With only the slots that the job's negotiators hand out. */
  readonly situation: Situation;
  /** Absent if each passes the job by, or none is known. */
  readonly serving?: Negotiator;
  /** Whether a refusal in the job's ad can only be from the one that serves it. */
  readonly isOnlyJudge: boolean;
}

/** Of several that would serve it, one with a free slot is taken, and then the one whose cycles come most often. */
export function findService(facts: Facts): Service {
  const whole = assess(facts);
  const { negotiators = [], slots, job } = facts;
  const admits = ({ knobs }: Negotiator, knob: string) => {
    const test = knobTest(facts, knobs?.get(knob));
    return (ad: ClassAd) => !test || test(ad) === true;
  };
  const candidates = negotiators
    .filter((negotiator) => !byConstraint(whole, negotiator))
    .map((negotiator) => {
      const handsOut = admits(negotiator, "NEGOTIATOR_SLOT_CONSTRAINT");
      const hasRoom = whole.offers?.free.some(({ ad }) => handsOut(ad)) ?? false;
      const period = cyclesOf(negotiator.ad, facts.now)?.periods[0] ?? Number.MAX_VALUE;
      return { negotiator, handsOut, hasRoom, period };
    })
    .sort((a, b) => Number(b.hasRoom) - Number(a.hasRoom) || a.period - b.period);
  const isOnlyJudge = negotiators.filter((each) => admits(each, "NEGOTIATOR_JOB_CONSTRAINT")(job)).length <= 1;
  const serving = candidates[0]?.negotiator;
  if (!serving) return { situation: whole, isOnlyJudge };

  const reached = slots?.filter((ad) => candidates.some(({ handsOut }) => handsOut(ad)));
  const own =
    negotiators.length === 1 ? whole : assess({ ...facts, negotiators: candidates.map((each) => each.negotiator) });
  return { situation: { ...own, negotiators, slots: reached }, serving, isOnlyJudge };
}

export function cyclesOf(ad: ClassAd, now: number): Cycles | undefined {
  const reported = (name: string) =>
    REPORTED.flatMap((cycle) => ad.number(`LastNegotiationCycle${name}${cycle}`) ?? []);
  const [lengths, ends] = [reported("Duration"), reported("End")];
  if (lengths.length === 0) return undefined;
  // The oldest cycle has no predecessor, and says 0.
  const periods = reported("Period").filter((period) => period > 0);
  return { length: Math.max(...lengths), periods, age: Math.max(0, now - (ends[0] ?? now)) };
}

export interface CycleWait {
  /** From the end of one cycle to the start of the next, while a job waits. */
  readonly pause: number;
  /** What sets the pause. */
  readonly knob: KnobName;
  /** A job may just miss the start of one cycle, and be the last in the next. */
  readonly atMost: number;
}

/** `isAsked`: the schedd's request for a cycle is sure to reach this negotiator. */
export function cycleWait(pace: Pace, length: number, isAsked: boolean): CycleWait | undefined {
  // The delay counts from the end of a cycle, and the intervals from its start.
  const limits: [KnobName, number][] = [["NEGOTIATOR_CYCLE_DELAY", 0]];
  if (pace.has("NEGOTIATOR_MIN_INTERVAL")) limits.push(["NEGOTIATOR_MIN_INTERVAL", length]);
  if (!isAsked) limits.push(["NEGOTIATOR_INTERVAL", length]);
  const pauses = limits.map(([knob, spent]) => ({ knob, pause: (pace.number(knob) ?? NaN) - spent }));
  if (pauses.some(({ pause }) => Number.isNaN(pause))) return undefined;
  const longest = pauses.reduce((most, each) => (each.pause > most.pause ? each : most));
  return { ...longest, atMost: longest.pause + 2 * length };
}
