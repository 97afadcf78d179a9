/** SYSTEM_PERIODIC_*, after UserPolicy::AnalyzePolicy. The job is MY, and there is no TARGET. */
import { formatRelease, type Release, release } from "../../catalog/release";
import { type ClassAd, type Entry, Key } from "../../classad/ad";
import { type Expr, literal } from "../../classad/ast";
import { type Scalar, Scope, truthOf, UNDEFINED } from "../../classad/value";
import { asInteger } from "../../macro/numbers";
import { partition } from "../model/group";
import { releaseOf } from "../model/version";
import { type Knobs, variantsOf } from "./knobs";
import type { Kind } from "./policies";
import { NOT_KNOWN, type Trial, type Truth, type Verdict, verdictOf, type Verdicts } from "./trial";
import { needsSlot } from "./universes";

const [IDLE, RUNNING, REMOVED, COMPLETED, HELD, SUSPENDED, BLOCKED, PREPARING] = [1, 2, 3, 4, 5, 7, 9, 10];
const [BY_USER, BY_OWN_POLICY, SPOOLING, BY_SYSTEM_POLICY] = [1, 3, 16, 26];
/** Enough to see a job held, released and held again. */
const PASSES = 3;

/** The first releases whose schedds do so. */
const SINCE = {
  namedPolicies: release(9, 7),
  sparingCompleted: release(9, 7),
  ignoringUndefined: release(9, 7),
  keepingUsersHolds: release(9, 11),
  limitingReleases: release(24, 7),
};

/** What decides, for one schedd, which jobs its policies look at. */
interface Bounds {
  readonly version: Release;
  readonly mostHolds: number;
}

/** In each pass the first that is true decides, and a job's own expression comes before the system's. */
const ORDER = [
  ["SYSTEM_PERIODIC_HOLD", "PeriodicHold"],
  ["SYSTEM_PERIODIC_RELEASE", "PeriodicRelease"],
  ["SYSTEM_PERIODIC_REMOVE", "PeriodicRemove"],
] as const;

interface Step {
  readonly kind: Kind;
  readonly name: string;
  readonly own?: boolean;
  readonly exprFor: (job: ClassAd) => Expr | undefined;
}

export async function judgePeriodic(trial: Trial): Promise<Verdicts> {
  const verdicts: Verdicts = new Map();
  for (const [schedd, jobs] of partition(trial.jobs, (job) => job.schedd)) {
    const knobs = trial.knobsFrom(trial.running.schedd.get(schedd));
    const own = trial.running.scheddAds.find((ad) => ad.string("Name") === schedd);
    const judge = knobs ? judgeBy(knobs, releaseOf(own) ?? trial.expressions.host.release, trial) : () => NOT_KNOWN;
    for (const job of jobs) {
      const verdict = judge(job.ad);
      if (verdict) verdicts.set(job, verdict);
      const paused = trial.pause();
      if (paused) await paused;
    }
  }
  return verdicts;
}

function judgeBy(
  knobs: Knobs,
  version: Release,
  { policy, expressions }: Trial,
): (job: ClassAd) => Verdict | undefined {
  const now = expressions.host.now();
  const limit = Number(asInteger(knobs.SYSTEM_MAX_RELEASES ?? "-1", expressions.host) ?? -1);
  const bounds = { version, mostHolds: limit === -1 || version < SINCE.limitingReleases ? Infinity : limit };
  const hasNames = version >= SINCE.namedPolicies;
  if (policy.tag !== undefined && !hasNames) {
    const remark = `its schedd is of ${formatRelease(version)}, which has no named policies`;
    return (job) => (looksAt(policy.kind, job, bounds) ? { effect: "no", remark } : undefined);
  }
  const steps = ORDER.flatMap(([kind, attribute]): Step[] => {
    const key = new Key(attribute);
    const system = (hasNames ? variantsOf(kind, knobs) : [kind]).flatMap((name) => {
      const expr = expressions.parse(knobs[name]);
      return expr ? { kind, name, exprFor: () => expr } : [];
    });
    return [{ kind, name: `the job's own ${attribute}`, own: true, exprFor: (job) => job.get(key) }, ...system];
  });
  const asked = variantsOf(policy.kind, knobs).includes(policy.knob)
    ? expressions.parse(knobs[policy.knob])
    : undefined;

  function truthFor(expr: Expr | undefined, job: ClassAd): Truth {
    const value = expr ? expressions.evaluator.evaluate(expr, new Scope(job)) : false;
    // The daemon takes it as a whole number, so 0.9 is false.
    return truthOf(typeof value === "number" ? Math.trunc(value) : value);
  }

  /** An old daemon stops at a job's own expression that has no truth, unless it is the word `undefined`. */
  function endsPass({ own, exprFor }: Step, job: ClassAd): boolean {
    if (!own || version >= SINCE.ignoringUndefined) return false;
    const expr = exprFor(job);
    if (expr?.kind === "literal" && expr.value === UNDEFINED) return false;
    return typeof truthFor(expr, job) !== "boolean";
  }

  /** One policy can hand a job to the next, as when held jobs are removed. */
  function historyOf(start: ClassAd): Step[] {
    const history: Step[] = [];
    for (let job = start; history.length < PASSES;) {
      const step = steps.find(
        (each) => (truthFor(each.exprFor(job), job) === true || endsPass(each, job)) && looksAt(each.kind, job, bounds),
      );
      if (step && endsPass(step, job)) return [...history, { ...step, name: `${step.name} (neither true nor false)` }];
      if (step) history.push(step);
      if (!step || step.kind === "SYSTEM_PERIODIC_REMOVE") break;
      job = job.with(changesBy(step, job, now));
    }
    return history;
  }

  return (queued) => {
    const job = asTheDaemonHasIt(queued, now);
    const history = policy.kind === "SYSTEM_PERIODIC_VACATE" ? [] : historyOf(job);
    const names = history.map(({ name }) => name);
    if (names.includes(policy.knob)) {
      if (hasShadow(job)) return { effect: "later" };
      return { effect: "yes", remark: names.length > 1 ? names.join(", then ") : undefined };
    }
    if (!looksAt(policy.kind, job, bounds)) return undefined;
    const truth = truthFor(asked, job);
    return truth === true && names[0]
      ? { effect: "no", remark: `true, but ${names[0]} comes first` }
      : verdictOf(truth);
  };
}

function looksAt(kind: Kind, job: ClassAd, { version, mostHolds }: Bounds): boolean {
  const [status, code] = [job.number("JobStatus"), job.number("HoldReasonCode")];
  if (status === REMOVED || status === BLOCKED || status === PREPARING) return false;
  if (status === HELD && code === SPOOLING) return false;
  if (kind === "SYSTEM_PERIODIC_VACATE") return status === RUNNING || status === SUSPENDED;
  if (kind === "SYSTEM_PERIODIC_HOLD")
    return status !== HELD && (status !== COMPLETED || version < SINCE.sparingCompleted);
  if (kind !== "SYSTEM_PERIODIC_RELEASE") return true;
  const isKept = code === BY_USER && version >= SINCE.keepingUsersHolds;
  return status === HELD && !isKept && (job.number("NumHolds") ?? 0) < mostHolds;
}

/** Its shadow judges such a job, by the policy that it read when the job started. */
function hasShadow(job: ClassAd): boolean {
  const isOff = [IDLE, REMOVED, COMPLETED, HELD].includes(job.number("JobStatus") ?? IDLE);
  return !isOff && needsSlot(job);
}

/** ServerTime is only in the answer to a query. The shadow counts the present run into RemoteWallClockTime. */
function asTheDaemonHasIt(job: ClassAd, now: number): ClassAd {
  const began = hasShadow(job) ? job.number("ShadowBday") : undefined;
  const total = (job.number("RemoteWallClockTime") ?? 0) + now - (began ?? now);
  return job.with(entriesOf({ ServerTime: UNDEFINED, ...(began !== undefined && { RemoteWallClockTime: total }) }));
}

function changesBy({ kind, own }: Step, job: ClassAd, now: number): Entry[] {
  const moved = { EnteredCurrentStatus: BigInt(now), LastJobStatus: BigInt(job.number("JobStatus") ?? 0) };
  const reason = { HoldReason: UNDEFINED, HoldReasonCode: UNDEFINED, HoldReasonSubCode: UNDEFINED } as const;
  if (kind === "SYSTEM_PERIODIC_RELEASE") return entriesOf({ ...moved, ...reason, JobStatus: BigInt(IDLE) });
  return entriesOf({
    ...moved,
    JobStatus: BigInt(HELD),
    HoldReasonCode: BigInt(own ? BY_OWN_POLICY : BY_SYSTEM_POLICY),
    NumHolds: BigInt(job.number("NumHolds") ?? 0) + 1n,
  });
}

function entriesOf(values: Readonly<Record<string, Scalar>>): Entry[] {
  return Object.entries(values).map(([name, value]) => [name, literal(value)]);
}
