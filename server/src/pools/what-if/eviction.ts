/** PREEMPT and its companions, after the startd's ResState::eval_policy. The slot is MY, and its job is TARGET. */
import type { ClassAd } from "../../classad/ad";
import { Scope, UNDEFINED } from "../../classad/value";
import type { Kind } from "./policies";
import { startdKnobs } from "./running";
import { COLLECTORS_OWN, governs, policyEntries, startdOf } from "./slot-policy";
import {
  type Expressions,
  NOT_KNOWN,
  type Trial,
  type Truth,
  type Verdict,
  verdictOf,
  type Verdicts,
  YES,
} from "./trial";
import { isVanilla } from "./universes";

const RETIRES: Verdict = { effect: "yes", remark: "once its retirement time is over" };
const NO_AD: Verdict = { effect: "untold", remark: "its slot's ad does not show it" };

/** `proposed` says which slots are meant, so that both values are judged on the same ones. */
export async function judgeEviction(trial: Trial, proposed: Trial): Promise<Verdicts> {
  const { policy, expressions } = trial;
  const runningOn = startdKnobs(trial.running);
  const entriesFor = policyEntries(trial, ["START"]);
  const slotOf = new Map(trial.pool.slots.filter(hasJob).map((slot) => [slot.string("GlobalJobId"), slot]));
  const verdicts: Verdicts = new Map();
  for (const job of trial.jobs) {
    if (!job.ad.lookup("RemoteHost")) continue;
    const slot = slotOf.get(job.ad.string("GlobalJobId") ?? "");
    if (!slot) {
      verdicts.set(job, NO_AD);
      continue;
    }
    const running = runningOn(startdOf(slot));
    if (!governs(policy.knob, slot, proposed.knobsFrom(running) ?? {})) continue;
    const knobs = trial.knobsFrom(running);
    const own = knobs && slot.with([...COLLECTORS_OWN, ...entriesFor(slot, knobs)]);
    const verdict = own ? judge(policy.kind, slot, truthsFor(own, job.ad, expressions)) : NOT_KNOWN;
    if (verdict) verdicts.set(job, verdict);
    const paused = trial.pause();
    if (paused) await paused;
  }
  return verdicts;
}

function hasJob(slot: ClassAd): boolean {
  return slot.string("State") === "Claimed" && slot.string("Activity") !== "Idle";
}

/** For a vanilla job, KNOB_VANILLA decides if it is true or false. */
function truthsFor(slot: ClassAd, job: ClassAd, expressions: Expressions): (knob: string) => Truth {
  const scope = Scope.of(slot, job);
  const plain = (knob: string) => {
    const expr = slot.lookup(knob);
    return expr ? expressions.truth(expr, scope) : UNDEFINED;
  };
  return (knob) => {
    const special = isVanilla(job) ? plain(`${knob}_VANILLA`) : UNDEFINED;
    return typeof special === "boolean" ? special : plain(knob);
  };
}

function judge(kind: Kind, slot: ClassAd, truthFor: (knob: string) => Truth): Verdict | undefined {
  const suspended = slot.string("Activity") === "Suspended";
  if (kind === (suspended ? "SUSPEND" : "CONTINUE")) return undefined;
  const truth = truthFor(kind);
  if (truth !== true) return verdictOf(truth);

  // Of a job that is not suspended, the startd asks either SUSPEND or PREEMPT, never both.
  const suspends = !suspended && truthFor("WANT_SUSPEND") === true;
  const evicts = !suspends && truthFor("PREEMPT") === true;
  if (kind === "SUSPEND") return suspends ? YES : despite("WANT_SUSPEND is not");
  if (kind === "CONTINUE") return evicts ? despite("PREEMPT comes first") : YES;
  if (evicts) return (slot.number("RetirementTimeRemaining") ?? 0) > 0 ? RETIRES : YES;
  return despite(kind === "PREEMPT" ? "WANT_SUSPEND is too, so it is not asked" : "it is asked only at an eviction");
}

function despite(reason: string): Verdict {
  return { effect: "no", remark: `true, but ${reason}` };
}
