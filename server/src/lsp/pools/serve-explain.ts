import { jobTarget } from "../../pools/actions/offers";
import { explainJob } from "../../pools/explain/explain";
import { describeExplanation } from "../../pools/explain/report";
import { parseJobName } from "../../pools/jobs/ids";
import type { Job } from "../../pools/model/job";
import { ExplainJob, GetWaitingJobs } from "../protocol";
import type { Service } from "./service";
import { findInEachPool, findJobs } from "./things";

export function serveExplain({ requests, fleet, reloadSettings }: Service): void {
  requests.on(GetWaitingJobs, ({ idle }, signal) => {
    reloadSettings();
    const nameOf = (schedd: string, job: Job) =>
      idle && job.state !== "idle" ? undefined : nameIfWaiting(schedd, job);
    return findInEachPool(fleet, (monitor) => findJobs(monitor, nameOf, signal));
  });
  requests.on(ExplainJob, async ({ pool, job }, signal) => {
    const explanation = await explainJob(fleet.get(pool).pool, parseJobName(job), signal);
    const name = `Why ${explanation.job} waits (${explanation.schedd}, ${pool}).txt`;
    return { name, text: `${describeExplanation(explanation)}\n` };
  });
}

function nameIfWaiting(schedd: string, { id, state }: Job): string | undefined {
  return state === "idle" || state === "held" ? jobTarget(schedd, id) : undefined;
}
