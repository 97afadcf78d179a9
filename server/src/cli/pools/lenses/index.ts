import type { Command } from "commander";
import type { Host } from "../../../classad/run";
import type { Pool } from "../../../pools/pool";
import { draftJobOf } from "../../../pools/what-if/draft-job";
import { Forecaster } from "../../../pools/what-if/forecast";
import { JobMatcher } from "../../../pools/what-if/matching";
import { pauser } from "../../../pools/what-if/pause";
import { matchReport, policyReport, type Setting } from "../../../pools/what-if/report";
import { readRunning } from "../../../pools/what-if/running";
import { likelySubmitter } from "../../../pools/what-if/submitter";
import { readWholePool, type WholePool } from "../../../pools/whole-pool";
import type { SubmitDescription } from "../../../submit/description";
import { systemHost } from "../../../tools/system-host";
import { complain, print, printJson } from "../../output";
import { chooseRelease, loadSettings, type ReleaseOptions, withReleaseOption } from "../../release-option";
import { choosePool } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";
import { type AskedPolicy, readQuestion } from "./question";

type Options = PoolOptions & ReleaseOptions;

interface Read {
  readonly pool: Pool;
  readonly ads: WholePool;
  readonly host: Host;
  readonly setting: Setting;
}

const MOST_LISTED = 50;

export function addLensesCommands(program: Command): void {
  withReleaseOption(withPoolOptions(program.command("what-if")))
    .description("show which slots a submit file would match, or what a policy would do to today's jobs")
    .argument("<subject>", "a submit file, a configuration's file or folder, or KNOB=EXPR")
    .argument("[knob...]", "the configuration's policies to judge (default: all that it sets), or more KNOB=EXPR")
    .action((subject: string, knobs: string[], options: Options) =>
      interruptible((signal) => whatIf(subject, knobs, options, signal)),
    );
}

async function whatIf(subject: string, knobs: readonly string[], options: Options, signal: AbortSignal): Promise<void> {
  const release = await chooseRelease(options);
  const question = readQuestion(subject, knobs, systemHost(release), (await loadSettings(options))?.machine);
  const pool = choosePool(options);
  const ads = await readWholePool(pool.source, signal);
  const setting = { pool: pool.name, at: ads.at, most: MOST_LISTED };
  const read = { pool, ads, host: systemHost(release, ads.at), setting };
  const answers =
    "submit" in question ? matches(question.submit, read) : await forecasts(question.policies, read, signal);
  if (options.format === "json") printJson(answers.map(({ value }) => value));
  else print(answers.map(({ text }) => text).join("\n\n\n"));
}

function matches(description: SubmitDescription, { ads, host, setting }: Read) {
  const [matcher, submitter] = [new JobMatcher(ads.slots, host), likelySubmitter(ads, process.env)];
  // With no queue line, asking for the first gives the error that says so.
  return Array.from({ length: Math.max(1, description.queues.length) }, (_, index) => {
    const job = draftJobOf(description, index, submitter);
    const forecast = matcher.forecast(job);
    const heading = description.queues.length > 1 ? `Queue line ${index + 1}\n` : "";
    return {
      value: { queue: index + 1, firstOfMany: job.firstOfMany, submitter, ...forecast },
      text: heading + matchReport(forecast, job, setting),
    };
  });
}

async function forecasts(policies: readonly AskedPolicy[], { pool, ads, host, setting }: Read, signal: AbortSignal) {
  const forecaster = new Forecaster({ pool: ads, running: await readRunning(pool, ads, signal), host });
  const answers = [];
  for (const { policy, proposal } of policies) {
    const value = await forecaster.forecast(policy, proposal, pauser(signal));
    if (value.partial || value.obstacle?.startsWith("cannot tell")) process.exitCode = 1;
    answers.push({ value, text: policyReport(value, setting) });
  }
  for (const { message } of ads.failures) complain(message);
  return answers;
}
