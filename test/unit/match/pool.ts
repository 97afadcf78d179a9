import { NEWEST } from "../../../server/src/catalog/release";
import { readAds } from "../../../server/src/classad/ad-reader";
import { Evaluator } from "../../../server/src/classad/evaluator";
import { analyse } from "../../../server/src/match/analysis";
import { Matcher } from "../../../server/src/match/matcher";
import { slotsOf } from "../../../server/src/match/slots";

export const evaluator = () => new Evaluator({ release: NEWEST, now: () => 0, utcOffset: () => 0, random: () => 0 });

export const matcherFor = (ads) => new Matcher(slotsOf(ads), evaluator());

/** The job and each slot are the insides of a bracketed ad. A slot is unclaimed and open to all, unless it says not. */
export function analysis(job, ...slots) {
  const usual = "Start = true; WithinResourceLimits = true; Requirements = START && WithinResourceLimits";
  const ads = readAds(slots.map((slot, index) => `[Name = "s${index}"; ${usual}; ${slot}]`).join(""));
  return analyse(readAds(`[${job}]`)[0], matcherFor(ads));
}

export const partitionable = (free, total) =>
  `PartitionableSlot = true; Memory = ${free}; TotalSlotMemory = ${total}; ` +
  "WithinResourceLimits = MY.Memory > 0 && TARGET.RequestMemory <= MY.Memory";
