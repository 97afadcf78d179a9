/** Where the wait went, for jobs that have started. Of several, the medians are judged. */
import { duration } from "../../text/wording";
import { sentences } from "../explain/finding";
import type { Scene } from "./gather";
import type { Measurements, SpanName, Verdict } from "./model";
import { firstCycleWithin, START_CURES, type Stages } from "./stages";
import { UNSEEN } from "./waiting";

/** A start takes about this long with nothing in its way. */
const PROMPT_SECONDS = 3;

const START_PARTS = {
  setup: "starting the starter and preparing the job",
  transfer: "sending the input",
  "transfer-queue": "the schedd's transfer queue",
};

export function whereItWent(scene: Scene, stages: Stages, measured: Measurements): Verdict {
  const verdict = ofMedians(scene, stages, measured);
  const { total } = measured;
  if (!total || total.jobs === 1) return verdict;
  const spread = `That is by the medians of ${total.jobs} jobs. The slowest, ${total.worstJob}, took ${duration(total.worst)}.`;
  return { ...verdict, evidence: [spread, ...verdict.evidence] };
}

function ofMedians(scene: Scene, stages: Stages, measured: Measurements): Verdict {
  const { queue, start } = measured;
  const plain = { certain: true, evidence: [], cures: [] };
  if (!queue && (start?.median ?? 0) <= PROMPT_SECONDS) {
    const answer = start
      ? "The start itself was prompt. The time in the queue includes a hold, a deferral or late materialization, and cannot be judged."
      : "No start is on record, so there is no wait to divide. `poolkeeper why` tells of a held or removed job.";
    return { ...plain, answer };
  }
  const [queued, starting] = [queue?.median ?? 0, start?.median ?? 0];
  if (queued + starting <= PROMPT_SECONDS) {
    return { ...plain, answer: `The start was prompt: it took ${duration(queued + starting)}.` };
  }
  return starting > queued ? inStart(measured) : inQueue(scene, stages, measured, queued);
}

function inStart(measured: Measurements): Verdict {
  const seconds = (span: SpanName) => measured[span]?.median ?? 0;
  const parts = ["setup", "transfer", "transfer-queue"] as const;
  const part = parts.reduce((most, each) => (seconds(each) > seconds(most) ? each : most));
  return {
    stage: "start",
    knob: part === "transfer-queue" ? "MAX_CONCURRENT_UPLOADS" : undefined,
    certain: true,
    answer: `Most of the wait came after the claim: ${duration(seconds("start"))}, with ${duration(seconds(part))} for ${START_PARTS[part]}.`,
    evidence: [],
    cures: [START_CURES[part]],
  };
}

function inQueue(scene: Scene, stages: Stages, measured: Measurements, queued: number): Verdict {
  const { advertise, cycle, room, claim } = stages;
  const { queue, throttle, refused, match } = measured;
  const firstCycle = firstCycleWithin(stages);
  const inAll = `${duration(queued)} in the queue`;
  // A span that few of the jobs have says little of the typical one.
  const isMost = (part: typeof queue) => part && 2 * part.median > queued && 2 * part.jobs >= (queue?.jobs ?? 0);
  const blame = ({ stage, knob, cures }: typeof claim, certain: boolean, answer: string, ...evidence: string[]) => {
    return { stage, knob, certain, answer, evidence, cures };
  };
  if (throttle && isMost(throttle)) {
    return blame(
      claim,
      true,
      `Of ${inAll}, ${duration(throttle.median)} went on waiting for a shadow, with a claim in hand.`,
    );
  }
  if (refused && room.basis === "measured" && isMost(refused)) {
    const reason = queue?.jobs === 1 ? scene.situation.job.string("LastRejMatchReason")?.trim() : undefined;
    const answer = `Of ${inAll}, ${duration(refused.median)} had passed when the negotiator last found no slot to give.`;
    return blame(room, firstCycle !== undefined, answer, ...sentences(reason && `It said: ${reason}.`));
  }
  if (match && isMost({ ...match, median: queued - match.median })) {
    return blame(claim, true, `Of ${inAll}, ${duration(queued - match.median)} came after the match.`);
  }
  if (firstCycle === undefined || advertise.atMost === undefined || cycle.atMost === undefined) {
    const answer = `Most of the wait was the ${inAll}. Without the daemons' timers it cannot be divided.`;
    return { certain: false, answer, evidence: [], cures: [] };
  }
  const allowed = `As they are now, the timers allow ${duration(advertise.atMost)} for the submitter's ad and ${duration(cycle.atMost)} for the cycle.`;
  if (queued <= firstCycle) {
    const [stage, what] =
      advertise.atMost > cycle.atMost ? [advertise, "the submitter's ad"] : [cycle, "a negotiation cycle"];
    return blame(stage, false, `Most of the ${inAll} went on waiting for ${what}.`, allowed);
  }
  const beyond = `The ${inAll} is more than the timers explain.`;
  if (claim.knob && !throttle) return blame(claim, false, `${beyond} The schedd spaces out its starts.`, allowed);
  if (refused && scene.isOnlyJudge) return blame(room, false, `${beyond} A cycle found no slot to give.`, allowed);
  const answer = `${beyond} Cycles passed without a slot for it, or claims failed, or the timers were slower then.`;
  const evidence = [allowed, "The schedd notes a refusal on only one job of those that are alike."];
  return { certain: false, answer, evidence, cures: [...room.cures, UNSEEN] };
}
