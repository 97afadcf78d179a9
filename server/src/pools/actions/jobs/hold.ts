import { UNFINISHED } from "../../jobs/states";
import { toJob } from "../../model/job";
import { REASON } from "../inputs";
import { callsWithFactories, describeFactories } from "./batches";
import { unchanged, unsure } from "./evidence";
import { jobAction } from "./job-action";
import { describeLoss } from "./summary";
import { reasonFor, type ReasonOptions } from "./typed-text";

const TOOL = "condor_hold";

export const hold = jobAction<ReasonOptions>({
  tool: TOOL,
  offer: {
    subject: { kind: "job", states: UNFINISHED.filter((state) => state !== "held") },
    title: "Hold Jobs",
    inline: { icon: "debug-pause", place: 1 },
    purpose: "to hold",
    button: "Hold",
    summary: "stop jobs, and keep them from running until they are released",
    inputs: { reason: REASON },
  },
  verb: () => "Hold",
  change: (options) => {
    const reason = reasonFor(TOOL, "HoldReason", options);
    return {
      attributes: ["HoldReason"],
      whyNot(ad) {
        const { state } = toJob(ad);
        // condor_hold would replace the reason, which may be all that tells what went wrong.
        if (state === "held") return "It is already held.";
        return state === "removed" || state === "completed" ? `It is ${state}, so it cannot be held.` : undefined;
      },
      consequences: (jobs, clusters) => [
        ...describeLoss(jobs),
        "A held job stays in the queue, and does not run until it is released.",
        ...describeFactories(jobs, clusters),
      ],
      calls: (share) => callsWithFactories(TOOL, reason.optionsFor(share), share),
      // The router removes its copy, and makes another after a release.
      hasFollowed: (state) => state === "held" || state === "removed" || state === "completed",
      judge({ target }, now) {
        if (!now) return unsure(`${target} has left the queue.`);
        const { state } = toJob(now);
        return state === "held" ? reason.confirm(`${target} is held`, now) : unchanged(`${target} is ${state}.`);
      },
    };
  },
});
