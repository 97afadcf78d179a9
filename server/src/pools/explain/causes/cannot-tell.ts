import { count, duration } from "../../../text/wording";
import { type Finding, sentences } from "../finding";
import { namesOf } from "../offers";
import type { Situation } from "../situation";

export function cannotTell({ job, offers, idleSeconds, rejection }: Situation): Finding {
  const [tries, vacated] = [job.number("NumShadowStarts") ?? 0, job.string("VacateReason")];
  return {
    cause: "cannot-tell",
    certain: false,
    answer: offers
      ? "Cannot tell. Nothing that could be checked is in its way."
      : "Cannot tell without the pool's slots.",
    evidence: sentences(
      `It has been idle for ${duration(idleSeconds)}.`,
      offers &&
        offers.free.length > 0 &&
        `${count(offers.free.length, "slot")} could start it now: ${namesOf(offers.free)}.`,
      rejection?.sentence ?? "The negotiator has given no recent reason.",
      tries > 0 && `It has been sent to a slot ${count(tries, "time")} before.`,
      vacated && `It last left one because: ${vacated}`,
    ),
    cures: sentences(
      offers && "Ask again after the next cycle: those slots may have only just come free.",
      "Look for the job in the NegotiatorLog, and for failed claims in the SchedLog.",
      tries > 0 && "The ShadowLog and the job's event log say how its earlier starts ended.",
    ),
  };
}
