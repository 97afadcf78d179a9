import { type Command, Option } from "commander";
import { adsToJson } from "../../classad/json";
import { type AllJobs, ownJobs } from "../../pools/all-jobs";
import { byId } from "../../pools/jobs/ids";
import { JOB_ATTRIBUTES, toJob } from "../../pools/model/job";
import { describeTravel } from "../../pools/model/wording";
import { UserError } from "../../text/errors";
import { print, table } from "../output";
import { JOB_GROUPINGS, type JobGrouping, printJobGroups } from "./groups";
import { interruptible } from "./interruptible";
import { selectionFor, withQueryOptions } from "./selection";
import { askPools, type ListOptions, poolColumn, withAllPools } from "./several-pools";

const HEADER = ["SCHEDD", "ID", "OWNER", "STATE", "COMMAND", "SLOT OR HOLD REASON"];

interface JobOptions extends ListOptions {
  readonly groupBy?: JobGrouping;
}

export function addJobsCommand(program: Command): void {
  withAllPools(withQueryOptions(program.command("jobs")))
    .description("list everyone's jobs, in every queue of a pool")
    .addOption(new Option("--group-by <what>", "print totals for each").choices(Object.keys(JOB_GROUPINGS)))
    .action((options: JobOptions) => interruptible((signal) => listJobs(options, signal)));
}

async function listJobs(options: JobOptions, signal: AbortSignal): Promise<void> {
  const { groupBy } = options;
  const selection = { ...selectionFor(options, JOB_ATTRIBUTES), ...(groupBy && { attributes: JOB_ATTRIBUTES }) };
  const { answers, failures: lost } = await askPools(
    options,
    async (source, mark) => {
      const { queues, failures } = await ownJobs(source, selection, signal);
      return { queues: queues.map(({ schedd, ads }) => ({ schedd, ads: ads.map(mark) })), failures };
    },
    signal,
  );
  const queues = answers.flatMap((answer) => answer.queues);
  const failures = answers.flatMap((answer) => answer.failures);
  const lines = [...lost, ...failures.map(({ schedd, message }) => `The jobs of ${schedd} are missing. ${message}`)];
  // If no schedd answered, an empty list would say that there are no jobs.
  if (queues.length > 0 || lines.length === 0) {
    if (groupBy) printJobGroups(queues, groupBy, options);
    else print(options.format === "json" ? adsToJson(queues.flatMap(({ ads }) => ads)) : toTable(queues));
  }
  if (lines.length > 0) throw new UserError(lines.join("\n"));
}

function toTable(queues: AllJobs["queues"]): string {
  const pool = poolColumn(queues.flatMap(({ ads }) => ads));
  const rows = queues.flatMap(({ schedd, ads }) =>
    ads
      .map((ad) => ({ ad, job: toJob(ad) }))
      .sort((a, b) => byId(a.job, b.job))
      .map(({ ad, job }) => {
        const place = [describeTravel(job), job.holdReason ?? job.slot].filter(Boolean).join(": ");
        return [...pool.cells(ad), schedd, job.id, job.owner, job.state, job.command, place];
      }),
  );
  return table([...pool.header, ...HEADER], rows);
}
