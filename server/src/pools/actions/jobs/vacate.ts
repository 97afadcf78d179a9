import { isOnMachine } from "../../jobs/states";
import { toJob } from "../../model/job";
import { callsByIds } from "./batches";
import { changed, unchanged, unsure } from "./evidence";
import { jobAction } from "./job-action";
import { describeLoss } from "./summary";

const TOOL = "condor_vacate_job";

export const vacate = jobAction<{ readonly fast?: boolean }>(
  TOOL,
  ({ fast }) => (fast ? "Fast-vacate" : "Vacate"),
  ({ fast }) => ({
    attributes: ["NumShadowStarts", "JobCurrentStartDate"],
    whyNot(ad) {
      const { state } = toJob(ad);
      return state === "running" || state === "transferring" ? undefined : `It is ${state}, not running.`;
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
);
