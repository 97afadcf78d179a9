import { isOnMachine } from "../../jobs/states";
import { type JobState, toJob } from "../../model/job";
import { SPEEDS } from "../inputs";
import { callsByIds } from "./batches";
import { changed, unchanged, unsure } from "./evidence";
import { jobAction } from "./job-action";
import { describeLoss } from "./summary";

const TOOL = "condor_vacate_job";
/** The schedd vacates no suspended job. */
const STATES: readonly JobState[] = ["running", "transferring"];

export const vacate = jobAction<{ readonly fast?: boolean }>({
  tool: TOOL,
  offer: {
    subject: { kind: "job", states: STATES },
    title: "Vacate Jobs",
    purpose: "to vacate",
    button: "Vacate",
    summary: "evict running jobs, which then wait for a slot again",
    inputs: {
      fast: {
        prompt: "How fast?",
        choices: [
          { ...SPEEDS.quick, label: "Graceful", value: false },
          { ...SPEEDS.fast, value: true, flag: "fast" },
        ],
      },
    },
  },
  verb: ({ fast }) => (fast ? "Fast-vacate" : "Vacate"),
  change: ({ fast }) => ({
    attributes: ["NumShadowStarts", "JobCurrentStartDate"],
    whyNot(ad) {
      const { state } = toJob(ad);
      return STATES.includes(state) ? undefined : `It is ${state}, not running.`;
    },
    consequences: (jobs) => [
      ...describeLoss(jobs),
      fast ? "Each is killed at once." : "Each is asked to stop, and is killed when its time to vacate is up.",
      "A vacated job waits for a slot again, and may get the same one back.",
    ],
    calls: (share) => callsByIds(TOOL, fast ? ["-fast"] : [], share),
    gradual: true,
    judge({ target, ad }, now) {
      if (!now) return unchanged(`${target} has left the queue: it finished, or was removed.`);
      if (!isOnMachine(now)) return changed(`${target} has left its slot, and is ${toJob(now).state}.`);
      const restarted = ["NumShadowStarts", "JobCurrentStartDate"].some((name) => now.number(name) !== ad.number(name));
      if (restarted) return changed(`${target} has left its slot, and is already running again.`);
      return unsure(`${target} is still running. A job may take as long to stop as MachineMaxVacateTime allows.`);
    },
  }),
});
