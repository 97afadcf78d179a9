/** Jobs that the negotiator never sees. */
import { printExpression } from "../../../classad/printer";
import { Scope, truthOf } from "../../../classad/value";
import { clausesOf } from "../../../match/clauses";
import { count, duration } from "../../../text/wording";
import { type Finding, sentences } from "../finding";
import type { Cause, Situation } from "../situation";
import { starterOf } from "../universe";

type Account = Omit<Finding, "cause">;

export const otherUniverse: Cause = (situation) => {
  const starter = starterOf(situation.job);
  if (starter === "negotiator") return undefined;
  const explain = { grid, parallel, router, local: onSchedd, scheduler: onSchedd }[starter];
  return { cause: "not-matched-universe", ...explain(situation) };
};

function grid({ job, now }: Situation): Account {
  const resource = job.string("GridResource") ?? "its grid resource";
  const [downSince, status] = [job.number("GridResourceUnavailableTime"), job.string("GridJobStatus")];
  return {
    certain: true,
    answer:
      downSince === undefined
        ? `It is a grid job, so it waits for ${resource} and not for this pool. Cannot tell from here what keeps it there.`
        : `It is a grid job, and ${resource} has not answered for ${duration(now - downSince)}.`,
    evidence: sentences(
      job.string("GridJobId") === undefined ? "It has not been handed over yet." : "It has been handed over.",
      status && `Its state over there is ${status}.`,
    ),
    cures: sentences(
      downSince !== undefined && "Check that the resource is up, and that the user has a credential for it.",
      "Read the user's GridmanagerLog on the schedd's host.",
    ),
  };
}

function parallel({ job, schedd, offers }: Situation): Account {
  const needed = job.number("MinHosts") ?? 1;
  const dedicated = offers?.matching.filter(({ ad }) => ad.string("DedicatedScheduler")?.endsWith(`@${schedd}`));
  const hasNone = dedicated?.length === 0;
  return {
    certain: hasNone,
    answer: hasNone
      ? "It is a parallel job, and no slot that matches it is dedicated to its schedd."
      : `It is a parallel job, which waits until the dedicated scheduler holds ${count(needed, "slot")} at once.`,
    evidence: sentences(
      dedicated && `Matching slots that name ${schedd} as their dedicated scheduler: ${dedicated.length}.`,
    ),
    cures: hasNone
      ? [`Set DedicatedScheduler = "DedicatedScheduler@${schedd}" on its machines, and add that to STARTD_ATTRS.`]
      : ["Wait: parallel jobs start in the order in which they came. Or lower machine_count."],
  };
}

function router({ job }: Situation): Account {
  const [manager, copy] = [job.string("ManagedManager"), job.string("RoutedToJobId")];
  return {
    certain: true,
    answer: "A job router has taken it over, so this job itself is not matched.",
    evidence: sentences(manager && `It is managed by ${manager}.`, copy && `Its routed copy is job ${copy}.`),
    cures: [copy === undefined ? "Read the JobRouterLog." : `Ask why of job ${copy}.`],
  };
}

/** The schedd holds such a job's requirements to its own ad, to which it first adds the facts of its machine. */
function onSchedd({ job, scheddAd, evaluator, overdue }: Situation): Account {
  const scope = Scope.of(job, scheddAd);
  const failed = clausesOf(job).find(({ expr }) => truthOf(evaluator.evaluate(expr, scope)) === false);
  const kind = `It is a ${starterOf(job)} universe job, which runs on the schedd's own host`;
  if (failed) {
    return {
      certain: true,
      answer: `${kind}, and that does not meet its requirements.`,
      evidence: [`${printExpression(failed.expr)} is false for the schedd's ad.`],
      cures: ["Take that clause out of its requirements."],
    };
  }
  return {
    certain: false,
    answer: `${kind}. ${overdue ? "Cannot tell why the schedd has not started it." : "The schedd should start it soon."}`,
    evidence: [],
    cures: ["If it stays idle, look in the SchedLog for requirements that could not be evaluated."],
  };
}
