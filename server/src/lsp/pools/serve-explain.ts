import { jobTarget } from "../../pools/actions/targets";
import { explainJob } from "../../pools/explain/explain";
import { describeExplanation } from "../../pools/explain/report";
import { parseJobName } from "../../pools/jobs/ids";
import { diagnoseStart } from "../../pools/latency/diagnose";
import { describeDiagnosis } from "../../pools/latency/report";
import type { Job } from "../../pools/model/job";
import { ExplainJob, ExplainSlowStart, GetWaitingJobs, ReadStarts } from "../protocol";
import type { Service } from "./service";
import { readStarts } from "./starts";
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
  requests.on(ReadStarts, ({ typed }) => readStarts(typed));
  requests.on(ExplainSlowStart, async ({ pool, starts }, signal) => {
    const asked = "job" in starts ? parseJobName(starts.job) : starts;
    const diagnosis = await diagnoseStart(fleet.get(pool).pool, asked, signal);
    const name = `Start of ${diagnosis.class ? `jobs like ${diagnosis.job}` : diagnosis.job} (${diagnosis.schedd}, ${pool}).txt`;
    return { name, text: `${describeDiagnosis(diagnosis)}\n` };
  });
}

function nameIfWaiting(schedd: string, { id, state }: Job): string | undefined {
  return state === "idle" || state === "held" ? jobTarget(schedd, id) : undefined;
}
