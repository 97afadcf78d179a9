import type { Command } from "commander";
import { adsToJson } from "../../classad/json";
import { type AllJobs, allJobs } from "../../pools/all-jobs";
import { naturalOrder } from "../../pools/model/group";
import { JOB_ATTRIBUTES, toJob } from "../../pools/model/job";
import { UserError } from "../../text/errors";
import { print, table } from "../output";
import { choosePool } from "./choose-pool";
import { interruptible } from "./interruptible";
import { type QueryOptions, selectionFor, withQueryOptions } from "./selection";

const HEADER = ["SCHEDD", "ID", "OWNER", "STATE", "COMMAND", "SLOT OR HOLD REASON"];

export function addJobsCommand(program: Command): void {
  withQueryOptions(program.command("jobs"))
    .description("list everyone's jobs, in every queue of a pool")
    .action((options: QueryOptions) => interruptible((signal) => listJobs(options, signal)));
}

async function listJobs(options: QueryOptions, signal: AbortSignal): Promise<void> {
  const selection = selectionFor(options, JOB_ATTRIBUTES);
  const { queues, failures } = await allJobs(choosePool(options).source, selection, signal);
  // If no schedd answered, an empty list would say that there are no jobs.
  if (queues.length > 0) {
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
      .sort((a, b) => naturalOrder(a.id, b.id))
      .map((job) => [schedd, job.id, job.owner, job.state, job.command, job.holdReason ?? job.slot ?? ""]),
  );
}
