import { isSpooling } from "../../jobs/states";
import { toJob } from "../../model/job";
import { REASON } from "../inputs";
import { callsWithFactories, describeFactories } from "./batches";
import { changed, unchanged } from "./evidence";
import { jobAction } from "./job-action";
import { tally } from "./summary";
import { reasonFor, type ReasonOptions } from "./typed-text";

const TOOL = "condor_release";

export const release = jobAction<ReasonOptions>({
  tool: TOOL,
  offer: {
    subject: { kind: "job", states: ["held"] },
    title: "Release Jobs",
    inline: { icon: "debug-start", place: 2 },
    purpose: "to release",
    button: "Release",
    summary: "let held jobs run again",
    inputs: { reason: { ...REASON, prompt: undefined } },
  },
  verb: () => "Release",
  change: (options) => {
    const reason = reasonFor(TOOL, "ReleaseReason", options);
    return {
      attributes: ["HoldReason", "HoldReasonCode", "ReleaseReason"],
      whyNot(ad) {
        if (isSpooling(ad)) return "It is held until its input files arrive. If its submission broke off, remove it.";
        const { state } = toJob(ad);
        return state === "held" ? undefined : `It is ${state}, not held.`;
      },
      consequences: (jobs, clusters) => [
        `Held for: ${tally(jobs.map(({ ad }) => toJob(ad).holdReason ?? "no stated reason"))}.`,
        "A released job waits for a slot again. If the cause of its hold remains, it will be held again.",
        ...describeFactories(jobs, clusters),
      ],
      calls: (share) => callsWithFactories(TOOL, reason.optionsFor(share), share),
      hasFollowed: (state) => state !== "held",
      judge({ target }, now) {
        if (!now) return changed(`${target} is no longer held, and has already left the queue.`);
        const { state, holdReason = "no reason is stated." } = toJob(now);
        if (state === "held") return unchanged(`${target} is held, still or again: ${holdReason}`);
        return reason.confirm(`${target} is released`, now);
      },
    };
  },
});
