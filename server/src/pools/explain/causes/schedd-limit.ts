import { ClassAd } from "../../../classad/ad";
import { type Expr, literal } from "../../../classad/ast";
import { count } from "../../../text/wording";
import { sum } from "../../model/group";
import type { Cause, Situation } from "../situation";
import { withoutDomain } from "../submitter";
import { starterOf } from "../universe";
import { holds, knobTest, textOf } from "../values";

export const START_VANILLA = "START_VANILLA_UNIVERSE";

const ON_SCHEDD = {
  local: { knob: "START_LOCAL_UNIVERSE", attribute: "StartLocalUniverse", total: "TotalLocalJobsRunning" },
  scheduler: {
    knob: "START_SCHEDULER_UNIVERSE",
    attribute: "StartSchedulerUniverse",
    total: "TotalSchedulerJobsRunning",
  },
};

interface Limit {
  readonly knob: string;
  readonly effect: string;
  readonly evidence: string;
  readonly cure?: string;
}

export const scheddLimit: Cause = (situation) => {
  const limit = situation.scheddAd && findLimit(situation, situation.scheddAd);
  if (!limit) return undefined;
  const { knob, effect, evidence, cure = `Change ${knob} on ${situation.schedd}, and reconfigure the schedd.` } = limit;
  return {
    cause: "schedd-limit",
    certain: true,
    answer: `Its schedd ${effect}, because of ${knob}.`,
    evidence: [evidence],
    cures: [cure],
  };
};

function findLimit(situation: Situation, ad: ClassAd): Limit | undefined {
  const starter = starterOf(situation.job);
  switch (starter) {
    case "negotiator":
      return startVanilla(situation, ad) ?? maxJobsRunning(ad) ?? recordLimit(situation) ?? curb(situation, ad);
    case "parallel":
      return maxJobsRunning(ad);
    case "local":
      return startOnSchedd(situation, ad, starter);
    case "scheduler":
      return startOnSchedd(situation, ad, starter) ?? schedulerJobsPerOwner(situation, ad);
    default:
      return undefined;
  }
}

function maxJobsRunning(ad: ClassAd): Limit | undefined {
  const [most, running] = [ad.number("MaxJobsRunning"), ad.number("ShadowsRunning") ?? ad.number("TotalRunningJobs")];
  if (most === undefined || (running ?? 0) < most) return undefined;
  const evidence = `At its last report it ran ${count(running ?? 0, "job")}, and may run ${most}.`;
  return { knob: "MAX_JOBS_RUNNING", effect: "starts no more jobs", evidence };
}

function recordLimit({ records = [] }: Situation): Limit | undefined {
  for (const { kind, name, ad } of records) {
    const most = ad.number("MaxJobsRunning");
    const running = (ad.number("NumRunning") ?? 0) + (ad.number("NumSuspended") ?? 0);
    if (most === undefined || running < most) continue;
    return {
      knob: "MaxJobsRunning",
      effect: `starts no more jobs of the ${kind} ${name}`,
      evidence: `The ${kind} has ${count(running, "job")} running or suspended, and may have ${most}.`,
      cure: `Raise MaxJobsRunning in the schedd's record of the ${kind}, with condor_qusers -edit.`,
    };
  }
  return undefined;
}

function curb(situation: Situation, ad: ClassAd): Limit | undefined {
  if (!holds(situation, "CurbMatchmaking", ad)) return undefined;
  return {
    knob: "CURB_MATCHMAKING",
    effect: "asks for no new matches",
    evidence: `At its last report this was true: ${textOf(ad, "CurbMatchmaking") ?? ""}`,
    cure: "Lighten the schedd's load, which is what the default expression watches, or change CURB_MATCHMAKING.",
  };
}

function startOnSchedd(situation: Situation, ad: ClassAd, universe: keyof typeof ON_SCHEDD): Limit | undefined {
  const { knob, attribute, total } = ON_SCHEDD[universe];
  if (holds(situation, attribute, ad, situation.job) !== false) return undefined;
  const evidence = `With ${total} at ${ad.number(total) ?? 0}, this is not true for the job: ${textOf(ad, attribute) ?? ""}`;
  return { knob, effect: `will not start this ${universe} universe job`, evidence };
}

function schedulerJobsPerOwner(situation: Situation, ad: ClassAd): Limit | undefined {
  const [most, running] = [
    ad.number("MaxRunningSchedulerJobsPerOwner"),
    ownersTotal(situation, "SchedulerJobsRunning"),
  ];
  if (most === undefined || running < most) return undefined;
  return {
    knob: "MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER",
    effect: "starts no more scheduler universe jobs for this user",
    evidence: `The user runs ${running}, and may run ${most}.`,
  };
}

/** The schedd evaluates it in an ad that nests the others. It asks for a match unless the result is false. */
function startVanilla(situation: Situation, ad: ClassAd): Limit | undefined {
  const { job, scheddKnobs, offers } = situation;
  const text = scheddKnobs?.get(START_VANILLA);
  const test = knobTest(situation, text);
  if (!test) return undefined;
  const owner = ClassAd.from([["JobsRunning", literal(BigInt(Math.trunc(ownersTotal(situation, "RunningJobs"))))]]);
  const known = ClassAd.from(Object.entries({ JOB: nested(job), SCHEDD: nested(ad), OWNER: nested(owner) }));
  const failsOn = (slot: ClassAd) => test(known.with([["SLOT", nested(slot)]])) === false;
  const matching = offers?.matching ?? [];
  const fails = test(known) === false || (matching.length > 0 && matching.every(({ vacated }) => failsOn(vacated)));
  if (!fails) return undefined;
  return { knob: START_VANILLA, effect: "will not start it", evidence: `This is false for the job: ${text ?? ""}` };
}

/** An owner has a Submitter ad for each accounting group that they use. */
function ownersTotal({ job, schedd, users = [], submitter }: Situation, attribute: string): number {
  const owner = job.string("Owner") ?? submitter.name;
  const theirs = users.filter((ad) => {
    const name = withoutDomain(ad.string("Name") ?? "");
    return ad.string("ScheddName") === schedd && (ad === submitter.ad || name === owner || name.endsWith(`.${owner}`));
  });
  return sum(theirs, (ad) => ad.number(attribute) ?? 0);
}

function nested(ad: ClassAd): Expr {
  const nowhere = { start: 0, end: 0 };
  const attributes = ad.entries().map(([text, value]) => ({ name: { text, ...nowhere }, value }));
  return { kind: "record", attributes, ...nowhere };
}
