/** The negotiator chooses a job's slot by three ranks in turn. Each only breaks the ties of the one before. */
import type { ClassAd } from "../../classad/ad";
import type { Offers } from "../explain/offers";
import type { Situation } from "../explain/situation";
import { holds, numberOf } from "../explain/values";
import { isMatch } from "./contest";
import type { Scene } from "./gather";
import type { KnobName } from "./knobs";
import type { Influence } from "./model";

export function rankSlots({ situation, pace }: Scene, { free, matching }: Offers): Influence[] {
  const { job } = situation;
  const byKnob = (knob: KnobName) => (slot: ClassAd) => {
    const ad = pace.within(slot, knob);
    return ad && rankOf(situation, knob, ad, job);
  };
  const ranks = [
    ["pre-job-rank", byKnob("NEGOTIATOR_PRE_JOB_RANK")],
    ["job-rank", (slot: ClassAd) => rankOf(situation, "Rank", job, slot)],
    ["post-job-rank", byKnob("NEGOTIATOR_POST_JOB_RANK")],
  ] as const;

  const all = free.length > 0 ? free.map(({ ad }) => ad) : matching.map(({ vacated }) => vacated);
  let tied: readonly ClassAd[] | undefined = all;
  return ranks.map(([factor, rank]): Influence => {
    if (tied?.length === 1) {
      const why =
        all.length === 1 ? "There is only one slot to choose." : "An earlier rank has already chosen the slot.";
      return { factor, decides: "nothing", why };
    }
    const before = tied;
    tied = before && bestOf(before, rank);
    if (!before || !tied) return { factor, decides: "unknown", why: "The negotiator's ranks could not be read." };
    if (tied.length === before.length) {
      return {
        factor,
        decides: "nothing",
        why: `It is the same for all ${before.length} slots that are left to choose.`,
      };
    }
    return {
      factor,
      decides: "where",
      why: `It prefers ${tied.length} of ${before.length} slots, and starts no job sooner.`,
    };
  });
}

/** The busy slots that fit the job, and whose RANK prefers it to the job that they run. */
export function yieldingSlots(situation: Situation): ClassAd[] {
  const { job, slots = [] } = situation;
  return slots
    .filter((slot) => slot.string("RemoteUser") !== undefined)
    .filter((slot) => rankOf(situation, "Rank", slot, job) > (slot.number("CurrentRank") ?? 0))
    .filter((slot) => isMatch(situation, job, slot));
}

/** A truth counts as 1, and whatever else is no number as 0. */
function rankOf(situation: Situation, name: string, my: ClassAd, target: ClassAd): number {
  return numberOf(situation, name, my, target) ?? Number(holds(situation, name, my, target) ?? 0);
}

function bestOf(slots: readonly ClassAd[], rank: (slot: ClassAd) => number | undefined): ClassAd[] | undefined {
  const scores = slots.flatMap((slot) => rank(slot) ?? []);
  if (scores.length < slots.length) return undefined;
  const best = scores.reduce((most, each) => Math.max(most, each), -Infinity);
  return slots.filter((_, index) => scores[index] === best);
}
