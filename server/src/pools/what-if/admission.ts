/** SUBMIT_REQUIREMENT_*, after Scheduler::checkSubmitRequirements. The schedd's ad is MY, and the job is TARGET. */
import { ClassAd, type Entry } from "../../classad/ad";
import { parseExpression } from "../../classad/parser";
import { Scope, UNDEFINED } from "../../classad/value";
import { asBoolean } from "../../macro/numbers";
import { partition } from "../model/group";
import { alike, reachOf } from "./alike";
import { variantsOf } from "./knobs";
import { NO, NOT_KNOWN, type Trial, type Truth, type Verdict, type Verdicts, YES } from "./trial";

const ALIASES: readonly Entry[] = [
  ["SCHEDD", parseExpression("MY").expr],
  ["JOB", parseExpression("TARGET").expr],
];
const NO_AD: Verdict = { effect: "untold", remark: "undefined, perhaps because the schedd's own ad is missing" };

export async function judgeAdmission(trial: Trial): Promise<Verdicts> {
  const { policy, running, expressions } = trial;
  const verdicts: Verdicts = new Map();
  for (const [schedd, jobs] of partition(trial.jobs, (job) => job.schedd)) {
    const knobs = trial.knobsFrom(running.schedd.get(schedd));
    const listed = knobs && variantsOf(policy.kind, knobs).includes(policy.knob);
    const expr = listed ? expressions.parse(knobs[policy.knob]) : undefined;
    if (!expr) {
      for (const job of jobs) verdicts.set(job, knobs ? NO : NOT_KNOWN);
      continue;
    }
    const warns = asBoolean(knobs?.[`${policy.knob}_IS_WARNING`] ?? "false", expressions.host) === true;
    const advertised = running.scheddAds.find((ad) => ad.string("Name") === schedd);
    const own = (advertised ?? ClassAd.from([])).with(trial.attributes);
    const reach = reachOf([expr], [own, ...jobs.map(({ ad }) => ad)]);
    const my = own.with(ALIASES);
    for (const group of alike(jobs, ({ ad }) => ad, reach)) {
      const truth = expressions.truth(expr, Scope.of(my, group[0].ad));
      const verdict = truth === UNDEFINED && !advertised ? NO_AD : refusalFor(truth, warns);
      for (const job of group) verdicts.set(job, verdict);
      await trial.pause();
    }
  }
  return verdicts;
}

/** What is neither true nor false is refused, even by a requirement that is only meant to warn. */
function refusalFor(truth: Truth, warns: boolean): Verdict {
  if (truth === true) return NO;
  if (truth === false) return warns ? { effect: "no", remark: "false, which only gives a warning" } : YES;
  return { effect: "yes", remark: `${truth === UNDEFINED ? "undefined" : "an error"}, which counts as a refusal` };
}
