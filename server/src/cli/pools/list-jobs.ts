import { type Command, Option } from "commander";
import { adsToJson } from "../../classad/json";
import { type AllJobs, allJobs } from "../../pools/all-jobs";
import { byId, JOB_ATTRIBUTES, toJob } from "../../pools/model/job";
import { UserError } from "../../text/errors";
import { print, table } from "../output";
import { choosePool } from "./choose-pool";
import { JOB_GROUPINGS, type JobGrouping, printJobGroups } from "./groups";
import { interruptible } from "./interruptible";
import { type QueryOptions, selectionFor, withQueryOptions } from "./selection";

const HEADER = ["SCHEDD", "ID", "OWNER", "STATE", "COMMAND", "SLOT OR HOLD REASON"];

interface JobOptions extends QueryOptions {
  readonly groupBy?: JobGrouping;
}

export function addJobsCommand(program: Command): void {
  withQueryOptions(program.command("jobs"))
    .description("list everyone's jobs, in every queue of a pool")
    .addOption(new Option("--group-by <what>", "print totals for each").choices(Object.keys(JOB_GROUPINGS)))
    .action((options: JobOptions) => interruptible((signal) => listJobs(options, signal)));
}

async function listJobs(options: JobOptions, signal: AbortSignal): Promise<void> {
  const { groupBy } = options;
  const selection = { ...selectionFor(options, JOB_ATTRIBUTES), ...(groupBy && { attributes: JOB_ATTRIBUTES }) };
  const { queues, failures } = await allJobs(choosePool(options).source, selection, signal);
  // If no schedd answered, an empty list would say that there are no jobs.
  if (queues.length > 0) {
    if (groupBy) printJobGroups(queues, groupBy, options);
    else
      print(options.format === "json" ? adsToJson(queues.flatMap(({ ads }) => ads)) : table(HEADER, toCells(queues)));
  }
  if (failures.length > 0) {
    const lines = failures.map(({ schedd, message }) => `The jobs of ${schedd} are missing. ${message}`);
    throw new UserError(lines.join("\n"));
  }
}

function toCells(queues: AllJobs["queues"]): string[][] {
  return queues.flatMap(({ schedd, ads }) =>
    ads
      .map(toJob)
      .sort(byId)
      .map((job) => [schedd, job.id, job.owner, job.state, job.command, job.holdReason ?? job.slot ?? ""]),
  );
}
