/** The three ways to say which job: its id, a submit file, or what condor_submit printed. */
import path from "node:path";
import { inspect } from "node:util";
import { readSubmitFile } from "../../pools/actions/jobs/read-submit-file";
import { userActionLog } from "../../pools/actions/log";
import { isJobName, parseJobName } from "../../pools/jobs/ids";
import { readSettings } from "../../pools/settings/file";
import { findSettingsFile } from "../../pools/settings/location";
import type { Report } from "../../provision/interactive/now/hand-over";
import type { NowResult, Venue } from "../../provision/interactive/now/model";
import { gaveUp } from "../../provision/interactive/now/run";
import { prepareSubmission, readReceipt, type Receipt } from "../../provision/interactive/now/submit";
import { lookAhead } from "../../provision/interactive/now/supply";
import { openVenue } from "../../provision/interactive/now/venue";
import { openStocks } from "../../provision/interactive/stock";
import { UsageError, UserError } from "../../text/errors";
import { complain, print, printJson } from "../output";
import { askFirst, planText, printPlan } from "../pools/change";
import { choosePool } from "../pools/choose-pool";
import { readStandardInput } from "./input";
import type { NowOptions } from "./options";
import { start, type StartOptions } from "./start";

const STANDARD_INPUT = "-";

export async function now(target: string, options: NowOptions, signal: AbortSignal): Promise<void> {
  if (options.submitted) {
    if (target !== STANDARD_INPUT) throw new UsageError("--submitted reads standard input. Name no job or file.");
    return startSubmitted(options, signal);
  }
  if (!isJobName(target)) return submitAndStart(target, options, signal);
  const name = parseJobName(target);
  const result = await start(await open(name.schedd ?? options.schedd, options, signal), name, options, signal);
  if (!result) return;
  if (options.format === "json") printJson(result);
  else (hasStarted(result) ? print : complain)(result.message);
  if (!hasStarted(result)) process.exitCode = 1;
}

async function submitAndStart(target: string, options: NowOptions, signal: AbortSignal): Promise<void> {
  const isPiped = target === STANDARD_INPUT;
  const text = await (isPiped ? readStandardInput("a submit file", signal) : readSubmitFile(target));
  const venue = await open(options.schedd, options, signal);
  const name = isPiped ? "standard input" : path.resolve(target);
  const localFolder = path.resolve(options.folder ?? path.dirname(target));
  const folder = venue.access.ssh === undefined ? localFolder : options.folder;
  // With no question to wait for, the placeholders are read from here on.
  const early = options.yes && !options.dryRun ? lookAhead(venue, signal) : undefined;
  const submission = await prepareSubmission(venue, { name, text, folder }, signal);
  if (options.dryRun) {
    printPlan(submission.plan, options);
    return;
  }
  if (!options.yes) {
    complain(planText(submission.plan));
    await askFirst(signal);
  }
  const ahead = early ?? lookAhead(venue, signal);
  const receipt = await submission.run(userActionLog(process.env), signal);
  await startQueued(receipt, () => Promise.resolve(venue), { ...options, placeholdersAgreed: true, ahead }, signal);
}

async function startSubmitted(options: NowOptions, signal: AbortSignal): Promise<void> {
  const text = (await readStandardInput("condor_submit's output", signal)).toString();
  const receipt = readReceipt(text);
  if (receipt) return startQueued(receipt, () => open(options.schedd, options, signal), options, signal);
  // It may be the only word of a job that is queued, as with -terse.
  passOn(text, options);
  throw new UserError(
    'Standard input does not say "submitted to cluster", so no job was started. ' +
      "Check that condor_submit succeeded, and give it neither -terse, -verbose nor -.",
  );
}

/**
 * The id is told first, and from then on the exit status is 0, as condor_submit's would be. A caller such as
 * batchspawner takes any other for "nothing was queued", and would leave the job behind.
 */
async function startQueued(
  { cluster, text }: Receipt,
  venue: () => Promise<Venue>,
  options: StartOptions,
  signal: AbortSignal,
): Promise<void> {
  passOn(text, options);
  const job = `${cluster}.0`;
  let schedd = options.schedd ?? "";
  let result: NowResult | undefined;
  try {
    const opened = await venue();
    schedd = opened.schedd.name;
    result = await start(opened, { cluster, proc: 0 }, options, signal);
  } catch (error) {
    result = { job, schedd, ...(error instanceof UserError ? gaveUp(job, error.message) : brokeDown(job, error)) };
  }
  if (!result) return;
  if (options.format === "json") printJson(result);
  else complain(result.message);
  if (options.mustStart && !hasStarted(result)) process.exitCode = 1;
}

function passOn(text: string, { format, dryRun }: NowOptions): void {
  if (format === "text" && !dryRun) process.stdout.write(text);
}

/** A fault of our own, which may have come after the hand-over. */
function brokeDown(job: string, error: unknown): Report {
  const message = `${job} is queued, but what became of it is unknown. Poolkeeper failed: ${inspect(error)}`;
  return { outcome: "unknown", message, victims: [] };
}

function open(schedd: string | undefined, options: NowOptions, signal: AbortSignal): Promise<Venue> {
  const pool = choosePool(options);
  const file = options.settings ?? findSettingsFile([], process.env);
  const stocks = file === undefined ? [] : openStocks(readSettings(file), pool.neighbourhood?.pools ?? [pool]);
  return openVenue(pool, schedd, stocks, signal);
}

const hasStarted = ({ outcome }: NowResult) => outcome === "started" || outcome === "started-by-itself";
