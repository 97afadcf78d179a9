import type { ClassAd } from "../../../classad/ad";
import { count, someOf } from "../../../text/wording";
import { mended, whyBroken, withoutBroken } from "../../model/broken-slots";
import { parentNameOf } from "../../model/slot";
import { sortOffers } from "../offers";
import type { Cause } from "../situation";
import { holds } from "../values";

/** No slot that works could ever take the job, and it wants what is broken. */
export const brokenSlots: Cause = (situation) => {
  const { job, slots = [], offers } = situation;
  const broken = slots.filter((ad) => whyBroken(ad) !== undefined);
  if (!offers || offers.free.length > 0 || broken.length === 0) return undefined;
  const matching = new Set(offers.matching.map(({ ad }) => ad.string("Name")));
  const isWanted = (ad: ClassAd) =>
    ad.boolean("DynamicSlot") ? matching.has(parentNameOf(ad)) : holds(situation, "Requirements", job, mended(ad));
  const wanted = broken.filter(isWanted);
  if (wanted.length === 0 || sortOffers(situation, withoutBroken(slots)).matching.length > 0) return undefined;
  const named = wanted.map((ad) => `${ad.string("Name") ?? "(unnamed)"} (${whyBroken(ad) ?? ""})`);
  return {
    cause: "broken-slots",
    // A broken slot advertises its reason in place of its requirements, so it may refuse the job once it is mended.
    certain: matching.size > 0,
    answer: "It needs resources that broken slots hold, and those do not come free when jobs end.",
    evidence: [
      `${count(wanted.length, "slot")} that it needs ${wanted.length === 1 ? "is" : "are"} broken: ${someOf(named, 3)}.`,
    ],
    cures: ["Mend what the reason names, with the help of the StartLog. Then restart the startd."],
  };
};
