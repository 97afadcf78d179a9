import { duration } from "../../../text/wording";
import type { Cause } from "../situation";
import { numberOf } from "../values";

export const deferred: Cause = (situation) => {
  const { job, now } = situation;
  const seconds = (attribute: string) => numberOf(situation, attribute, job);
  const start = seconds("DeferralTime");
  if (start === undefined) return undefined;
  const isCron = job.entries().some(([name]) => /^Cron(Minute|Hour|DayOfMonth|Month|DayOfWeek)$/i.test(name));
  const lead = (seconds("DeferralPrepTime") ?? 0) + (seconds("ScheddInterval") ?? 0);
  const window = seconds("DeferralWindow") ?? 0;
  if (now < start - lead) {
    return {
      cause: "deferred",
      certain: true,
      answer: `It is not due to start for another ${duration(start - now)}.`,
      evidence: [
        `Its ${isCron ? "cron schedule" : "deferral_time"} sets DeferralTime to ${start}.`,
        `It can be matched from ${duration(lead)} before then.`,
      ],
      cures: ["Wait, or submit it again with an earlier time."],
    };
  }
  if (now < start + window) return undefined;
  return {
    cause: "missed-start-time",
    certain: true,
    answer: `It was due to start ${duration(now - start)} ago, and may no longer start.`,
    evidence: [`DeferralTime is ${start}, and DeferralWindow lets it be only ${duration(window)} late.`],
    cures: [`Submit it again, with a ${isCron ? "cron_window" : "deferral_window"} that allows for waiting.`],
  };
};
