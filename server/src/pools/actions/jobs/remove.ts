import { count } from "../../../text/wording";
import { ToolError } from "../../../tools/tool-error";
import { atLeast } from "../../jobs/constraint";
import { inHistory, type JobAds } from "../../jobs/look-up";
import { UNFINISHED } from "../../jobs/states";
import { toJob } from "../../model/job";
import { REASON } from "../inputs";
import { callsWithFactories, describeFactories } from "./batches";
import { changed, unchanged } from "./evidence";
import { jobAction, type Share } from "./job-action";
import { describeLoss } from "./summary";
import { reasonFor, type ReasonOptions } from "./typed-text";

const TOOL = "condor_rm";
/** Reading the history is slow, and all the jobs got the same reason. */
const MOST_FROM_HISTORY = 1000;

export const remove = jobAction<ReasonOptions>({
  tool: TOOL,
  offer: {
    subject: { kind: "job", states: [...UNFINISHED, "completed"] },
    title: "Remove Jobs",
    purpose: "to remove",
    button: "Remove",
    summary: "take jobs out of the queue for good",
    inputs: { reason: REASON },
  },
  verb: () => "Remove",
  change: (options) => {
    const reason = reasonFor(TOOL, "RemoveReason", options);
    return {
      attributes: ["RemoveReason"],
      whyNot: (ad) => (toJob(ad).state === "removed" ? "It is already being removed." : undefined),
      consequences(jobs, clusters) {
        const completed = jobs.filter(({ ad }) => toJob(ad).state === "completed").length;
        return [
          ...describeLoss(jobs),
          ...(completed > 0
            ? [`Any output of ${count(completed, "completed job")} that is still spooled is deleted.`]
            : []),
          "Removal cannot be undone.",
          ...describeFactories(jobs, clusters),
        ];
      },
      calls: (share) => callsWithFactories(TOOL, reason.optionsFor(share), share),
      lastAds: options.reason ? lastAds : undefined,
      hasFollowed: (state) => state === "removed",
      judge({ target }, now) {
        if (!now) return changed(`${target} has left the queue.`);
        const { state } = toJob(now);
        return state === "removed" ? reason.confirm(`${target} is removed`, now) : unchanged(`${target} is ${state}.`);
      },
    };
  },
});

/** A schedd need keep no history, and that the jobs are gone is known without it. */
async function lastAds({ access, schedd, jobs }: Share, signal?: AbortSignal): Promise<JobAds> {
  const expected = Math.min(jobs.length, MOST_FROM_HISTORY);
  try {
    return await inHistory(
      access,
      { schedd, constraint: atLeast(jobs), attributes: ["RemoveReason"], expected },
      signal,
    );
  } catch (error) {
    if (error instanceof ToolError) return new Map();
    throw error;
  }
}
