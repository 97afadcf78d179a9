import type { Release } from "../../catalog/release";
import { Forecaster } from "../../pools/what-if/forecast";
import { JobMatcher } from "../../pools/what-if/matching";
import { pauser } from "../../pools/what-if/pause";
import { policyOf } from "../../pools/what-if/policies";
import { matchReport, policyReport } from "../../pools/what-if/report";
import type { Running } from "../../pools/what-if/running";
import { matchHeadline, policyHeadline } from "../../pools/what-if/wording";
import { UserError } from "../../text/errors";
import { systemHost } from "../../tools/system-host";
import type { Answer, Question } from "./lens-requests";
import type { Loaded } from "./loaded-pool";

/** Most edits change none of a file's questions. */
const ANSWERS_KEPT = 100;

/** The answers about one reading of one pool. */
export class LensAnswers {
  private readonly kept = new Map<string, Answer>();
  private readonly forecaster: Forecaster;
  private jobMatcher: JobMatcher | undefined;

  constructor(
    private readonly loaded: Loaded,
    running: Running,
    readonly release: Release,
  ) {
    this.forecaster = new Forecaster({ pool: loaded.ads, running, host: systemHost(release, loaded.ads.at) });
  }

  async briefly(question: Question, signal: AbortSignal): Promise<Answer> {
    const key = JSON.stringify(question);
    // A newer keystroke may have cancelled this one while it waited.
    await pauser(signal)();
    const answer = this.kept.get(key) ?? (await this.workOut(question, signal));
    if (this.kept.size >= ANSWERS_KEPT) this.kept.clear();
    this.kept.set(key, answer);
    return answer;
  }

  async inFull(question: Question, signal: AbortSignal): Promise<string> {
    const setting = { pool: this.loaded.pool.name, at: this.loaded.ads.at, most: Infinity };
    if ("job" in question) return matchReport(this.matcher.forecast(question.job), question.job, setting);
    return policyReport(await this.forecast(question, signal), setting);
  }

  private get matcher(): JobMatcher {
    const { slots, at } = this.loaded.ads;
    return (this.jobMatcher ??= new JobMatcher(slots, systemHost(this.release, at)));
  }

  private async workOut(question: Question, signal: AbortSignal): Promise<Answer> {
    const { name } = this.loaded.pool;
    if ("knob" in question)
      return { headline: policyHeadline(await this.forecast(question, signal), name), clauses: [] };
    const counts = this.matcher.count(question.job, question.clauses);
    return { headline: matchHeadline(counts, name, question.job.firstOfMany), clauses: counts.clauses };
  }

  private forecast({ knob, proposal }: Extract<Question, { knob: string }>, signal: AbortSignal) {
    const policy = policyOf(knob);
    if (!policy) throw new UserError(`${knob} is no policy.`);
    return this.forecaster.forecast(policy, proposal, pauser(signal));
  }
}
