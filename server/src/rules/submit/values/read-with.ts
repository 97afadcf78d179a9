/** The commands that `condor_submit` looks into only together with others. */
import type { Job } from "../job";
import type { Line, Subject } from "../subject";

const START_TIMES = [
  "deferral_time",
  "cron_minute",
  "cron_hour",
  "cron_day_of_month",
  "cron_month",
  "cron_day_of_week",
];

const isDeferred = (job: Job) => START_TIMES.some((name) => job.line(name));
const wantsGpus = (job: Job) => (job.word("request_gpus") ?? "undefined") !== "undefined";

const IS_READ: Readonly<Record<string, ((job: Job, line: Line) => boolean) | undefined>> = {
  require_gpus: wantsGpus,
  gpus_minimum_capability: wantsGpus,
  gpus_maximum_capability: wantsGpus,
  gpus_minimum_memory: wantsGpus,
  gpus_minimum_runtime: wantsGpus,
  cron_window: isDeferred,
  cron_prep_time: isDeferred,
  deferral_window: (job) => isDeferred(job) && !job.has("cron_window"),
  deferral_prep_time: (job) => isDeferred(job) && !job.has("cron_prep_time"),
  "<service>_container_port": (job, { setting }) =>
    job.services.some((service) => `${service}_container_port`.toLowerCase() === setting.name.toLowerCase()),
};

/** Whether a bad value would surely be noticed, if a job gets it. */
export function isRead(line: Line, { jobs }: Subject): boolean {
  const test = IS_READ[line.command?.name ?? ""];
  return !test || jobs.some((job) => job.queue.setting(line.setting.name) === line.setting && test(job, line));
}
