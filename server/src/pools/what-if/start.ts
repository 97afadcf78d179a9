/** START: the slot is MY, and an idle job is TARGET. This is the one policy that pairs every job with every slot. */
import type { ClassAd } from "../../classad/ad";
import { parseExpression } from "../../classad/parser";
import { Scope, truthOf, UNDEFINED } from "../../classad/value";
import { Slot, slotsOf } from "../../match/slots";
import { withoutBroken } from "../model/broken-slots";
import { alike, reachOf } from "./alike";
import { governs, policyEntries, startdOf } from "./slot-policy";
import { startdKnobs } from "./running";
import { NO, NOT_KNOWN, type Trial, type Verdict, verdictOf, type Verdicts, YES } from "./trial";
import { needsSlot } from "./universes";

const START = parseExpression("MY.START").expr;
/** A second or two. */
const MOST_PAIRS = 2_000_000;
const NO_SLOT: Verdict = { effect: "no", remark: "no slot that takes jobs would have this value" };
const TOO_MANY: Verdict = { effect: "untold", remark: "not worked out: there are too many unlike jobs and slots" };

/** `proposed` says which slots are meant, so that both values are judged on the same ones. */
export async function judgeStart(trial: Trial, proposed: Trial): Promise<Verdicts> {
  const idle = trial.jobs.filter(({ ad }) => ad.number("JobStatus") === 1 && needsSlot(ad));
  const slots = slotsUnder(trial, proposed);
  if (!slots) return new Map(idle.map((job) => [job, NOT_KNOWN]));

  if (slots.length === 0) return new Map(idle.map((job) => [job, NO_SLOT]));

  const reach = reachOf([parseExpression("START").expr], [...slots, ...idle.map(({ ad }) => ad)]);
  const offers = alike(slots, (slot) => slot, reach).map(([slot]) => slot);
  const evaluate = trial.expressions.evaluator.prepare(START);
  let pairs = 0;

  function judge(job: ClassAd): Verdict {
    let undefinedFor = 0;
    for (const [index, offer] of offers.entries()) {
      if (++pairs > MOST_PAIRS) return TOO_MANY;
      const truth = truthOf(evaluate(Scope.of(offer, job)));
      if (truth === UNDEFINED) undefinedFor++;
      if (truth !== true) continue;
      // A slot that admits one job is likely to admit the next.
      offers.unshift(...offers.splice(index, 1));
      return YES;
    }
    return undefinedFor > 0 ? verdictOf(UNDEFINED) : NO;
  }

  const verdicts: Verdicts = new Map();
  for (const group of alike(idle, ({ ad }) => ad, reach)) {
    const verdict = judge(group[0].ad);
    for (const job of group) verdicts.set(job, verdict);
    await trial.pause();
  }
  return verdicts;
}

/** Nothing, if the START of some is not known. What a slot runs now is in its own ad. */
function slotsUnder(trial: Trial, proposed: Trial): ClassAd[] | undefined {
  const runningOn = startdKnobs(trial.running);
  const entriesFor = policyEntries(trial, []);
  const all = slotsOf(withoutBroken(trial.pool.slots)).map(({ ad }) => ad);
  const shown = all.some((ad) => ad.lookup("START"));
  if (!shown && trial !== proposed && !all.every((ad) => ad.boolean("Draining"))) return undefined;
  const slots: ClassAd[] = [];
  for (const ad of all) {
    // A slot that drains or takes no jobs has a START of its own, or none.
    if (ad.boolean("Draining") || (shown && !ad.lookup("START"))) continue;
    const knobs = proposed.knobsFrom(runningOn(startdOf(ad)));
    if (!knobs) return undefined;
    if (!governs(trial.policy.knob, ad, knobs)) continue;
    const slot = new Slot(trial === proposed ? ad.with(entriesFor(ad, knobs)) : ad);
    // A START that looks at free memory must not turn every job away just because the machine is full now.
    slots.push(slot.ad, ...(slot.partitionable ? [slot.vacated] : []));
  }
  return slots;
}
