import type { ClassAd } from "../../../classad/ad";
import type { Negotiator } from "../facts";
import type { Cause, Situation } from "../situation";
import { knobTest } from "../values";

export const CONSTRAINT_KNOBS = [
  "NEGOTIATOR_JOB_CONSTRAINT",
  "NEGOTIATOR_SUBMITTER_CONSTRAINT",
  "NEGOTIATOR_SLOT_CONSTRAINT",
] as const;

interface Objection {
  readonly certain: boolean;
  readonly what: string;
  readonly cure: string;
}

/** Negotiators may share out the work, so the job is ignored only if each passes it by. */
export const ignored: Cause = (situation) => {
  const { negotiators = [] } = situation;
  const objections = negotiators.flatMap((each) => byConstraint(situation, each) ?? byLastCycle(situation, each) ?? []);
  if (objections.length === 0 || objections.length < negotiators.length) return undefined;
  return {
    cause: "ignored-by-negotiator",
    certain: objections.every(({ certain }) => certain),
    answer: `${negotiators.length > 1 ? "Every" : "The"} negotiator passes it by, so it is never offered a slot.`,
    evidence: objections.map(({ what }) => what),
    cures: [...new Set(objections.map(({ cure }) => cure))],
  };
};

export function byConstraint(situation: Situation, { name, knobs }: Negotiator): Objection | undefined {
  const { job, submitter, offers } = situation;
  const [ofJobs, ofSubmitters, ofSlots] = CONSTRAINT_KNOBS;
  const excludes = (knob: string, ads: readonly ClassAd[], whom: string) => {
    const text = knobs?.get(knob);
    const test = knobTest(situation, text);
    if (!test || ads.length === 0 || ads.some((ad) => test(ad) === true)) return undefined;
    return {
      certain: true,
      what: `The negotiator ${name} has ${knob} = ${text ?? ""}, which leaves out ${whom}.`,
      cure: `Widen ${knob}, or run a negotiator for what it leaves out.`,
    };
  };
  return (
    excludes(ofJobs, [job], "this job") ??
    excludes(ofSubmitters, submitter.ad ? [submitter.ad] : [], `the submitter ${submitter.name}`) ??
    excludes(ofSlots, offers?.matching.map(({ ad }) => ad) ?? [], "every slot that matches")
  );
}

function byLastCycle({ schedd, submitter, rejection }: Situation, { name, ad }: Negotiator): Objection | undefined {
  const lists = (list: string, member: string | undefined) =>
    member !== undefined && ad.string(`LastNegotiationCycle${list}0`)?.split(", ").includes(member);
  const user = submitter.ad?.string("Name");
  const inLastCycle = `In its last reported cycle, the negotiator ${name}`;
  if (lists("SubmittersFailed", user)) {
    return {
      certain: false,
      what: `${inLastCycle} failed to negotiate for ${submitter.name}.`,
      cure: `Check that it can connect to ${schedd}, and that ALLOW_NEGOTIATOR there admits it. The NegotiatorLog has the error.`,
    };
  }
  if (rejection || !(lists("SubmittersOutOfTime", user) || lists("ScheddsOutOfTime", schedd))) return undefined;
  return {
    certain: false,
    what: `${inLastCycle} ran out of time for ${submitter.name} or their schedd.`,
    cure: "Raise NEGOTIATOR_MAX_TIME_PER_SUBMITTER or NEGOTIATOR_MAX_TIME_PER_SCHEDD, or lighten the schedd's load.",
  };
}
