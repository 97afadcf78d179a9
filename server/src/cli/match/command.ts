import { type Command, Option } from "commander";
import type { Release } from "../../catalog/release";
import type { ClassAd } from "../../classad/ad";
import { Evaluator } from "../../classad/evaluator";
import { analyse } from "../../match/analysis";
import { Matcher } from "../../match/matcher";
import { projectionFor, slotsOf } from "../../match/slots";
import { withoutBroken } from "../../pools/model/broken-slots";
import { UserError } from "../../text/errors";
import { readAdFile } from "../../tools/ad-file";
import { systemHost } from "../../tools/system-host";
import { print, printJson } from "../output";
import { interruptible } from "../pools/interruptible";
import { type PoolOptions, withPoolOptions } from "../pools/pool-options";
import { chooseRelease, type ReleaseOptions, withReleaseOption } from "../release-option";
import { readJob } from "./job";
import { describeAnalysis } from "./report";

interface MatchOptions extends PoolOptions, ReleaseOptions {
  readonly job: string;
  readonly slots?: string;
}

export function addMatchCommand(program: Command): void {
  withReleaseOption(withPoolOptions(program.command("match")))
    .description("show which slots a job matches, and why the others do not")
    .requiredOption("--job <file>", "a submit file, or a job's ad as condor_q -long prints it")
    .addOption(new Option("--slots <file>", "the slots' ads, in place of a pool's").conflicts("pool"))
    .action(match);
}

async function match(options: MatchOptions): Promise<void> {
  const release = await chooseRelease(options);
  const job = await readJob(options.job, release);
  if (!job.lookup("Requirements")) {
    throw new UserError(
      `${options.job} has no Requirements, so it matches nothing. Give the whole ad: condor_q -long ID.`,
    );
  }
  const { ads, at } = await loadSlots(job, release, options);
  const analysis = analyse(job, new Matcher(slotsOf(withoutBroken(ads)), new Evaluator(systemHost(release, at))));
  if (options.format === "json") printJson(analysis);
  else print(describeAnalysis(analysis));
}

/** `at` is when the ads were recorded, if that is known. */
async function loadSlots(job: ClassAd, release: Release, options: MatchOptions) {
  if (options.slots === undefined) {
    const { choosePool } = await import("../pools/choose-pool");
    const { source } = choosePool(options);
    return { ads: await interruptible((signal) => source.slots({}, signal)), at: await source.recordedAt?.() };
  }
  const ads = await readAdFile(options.slots, { release, projection: projectionFor(job) });
  if (ads.length > 0) return { ads };
  throw new UserError(`${options.slots} holds no ad. Did the condor_status -long that wrote it fail?`);
}
