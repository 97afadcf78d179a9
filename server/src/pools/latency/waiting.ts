/** The stage that a job is in, while it has yet to execute. */
import { duration } from "../../text/wording";
import { type CauseCode, type Finding, sentences } from "../explain/finding";
import { whyIdle } from "../explain/idle";
import type { Situation } from "../explain/situation";
import type { Scene } from "./gather";
import type { StageName, Verdict } from "./model";
import { yieldingSlots } from "./slot-ranks";
import { firstCycleWithin, START_CURES, type Stages } from "./stages";
import { awaited } from "./timeline";

/** Every other obstacle leaves a job without a slot, cycle after cycle. */
const STAGE_OF: Partial<Record<CauseCode, StageName>> = {
  "no-submitter-ad": "advertise",
  "no-negotiator": "cycle",
  "ignored-by-negotiator": "cycle",
  "behind-nat": "claim",
};
const NOT_YET_DUE: readonly CauseCode[] = ["deferred", "missed-start-time", "cooling-down"];
const NO_OBSTACLE: readonly CauseCode[] = ["next-cycle", "cannot-tell"];
const WANT_OF_ROOM: readonly CauseCode[] = ["busy", "fragmented", "user-priority"];

/** The answer, and then what else is in the job's way. Nothing, if it is not waiting. */
export function whereWaiting(scene: Scene, stages: Stages): Verdict[] {
  switch (awaited(scene.situation.job)) {
    case "claim":
      return whereIdle(scene, stages);
    case "shadow": {
      const { knob, cures } = stages.claim;
      const answer = "It has a claim, and is waiting for the schedd to start its shadow.";
      return [{ stage: "claim", knob, certain: true, answer, evidence: [], cures }];
    }
    case "execution":
      return [starting(scene.situation)];
    case undefined:
      return [];
  }
}

export function fromFinding(finding: Finding): Verdict {
  const stage = NOT_YET_DUE.includes(finding.cause) ? undefined : (STAGE_OF[finding.cause] ?? "room");
  return { ...finding, stage };
}

function whereIdle({ situation, isOnlyJudge, pace }: Scene, stages: Stages): Verdict[] {
  const firstCycle = firstCycleWithin(stages);
  const isDue = firstCycle === undefined ? situation.overdue : situation.idleSeconds > firstCycle;
  // A lent slot is busy, and yet the first cycle gives it to the job.
  const mayEvict =
    !isDue && pace.isTrue("NEGOTIATOR_CONSIDER_PREEMPTION") === true && yieldingSlots(situation).length > 0;
  const harmless = mayEvict ? [...NO_OBSTACLE, ...WANT_OF_ROOM] : NO_OBSTACLE;
  const obstacles = whyIdle(situation).filter(({ cause }) => !harmless.includes(cause));
  if (obstacles.length > 0) {
    return obstacles.map((finding) => {
      const more = WANT_OF_ROOM.includes(finding.cause) ? stages.room.cures : [];
      return fromFinding({ ...finding, cures: [...more, ...finding.cures] });
    });
  }
  const { users, submitter, idleSeconds, offers, rejection } = situation;
  const { advertise, cycle } = stages;
  const waited = `It has been idle for ${duration(idleSeconds)}.`;
  const refusal = isOnlyJudge ? rejection : undefined;
  if (users && !refusal && !submitter.ad?.number("IdleJobs")) {
    const answer = `It is waiting for its schedd to tell the collector that ${submitter.name} has idle jobs.`;
    const evidence = [waited, `The collector has no ad of ${submitter.name} from this schedd that counts an idle job.`];
    const isInTime = idleSeconds <= (advertise.atMost ?? Infinity);
    const [knob, cures] = isInTime ? [advertise.knob, advertise.cures] : [undefined, [LATE_AD]];
    return [{ stage: "advertise", knob, certain: true, answer, evidence, cures }];
  }
  const isFree = (offers?.free.length ?? 0) > 0;
  if (!(isFree || mayEvict) || refusal || isDue) {
    const answer = "Nothing is seen to be in its way, and its wait is not put down to the timers.";
    const evidence = sentences(waited, refusal?.sentence, isDue && "A cycle should have come to it by now.");
    return [{ cause: "cannot-tell", certain: false, answer, evidence, cures: [UNSEEN] }];
  }
  const answer = `A slot ${isFree ? "is free for" : "will yield to"} it, and it is waiting for the next negotiation cycle.`;
  const { knob, cures } = cycle;
  return [{ stage: "cycle", knob, cause: "next-cycle", certain: false, answer, evidence: [waited], cures }];
}

export const UNSEEN =
  "The NegotiatorLog and the SchedLog have what the ads do not: each match, and each claim that failed.";
const LATE_AD = "Look in the SchedLog and the CollectorLog for refused updates, and at SCHEDD_INTERVAL_TIMESLICE.";

function starting({ job, now }: Situation): Verdict {
  const born = job.number("ShadowBday") ?? now;
  const evidence = [`Its shadow started ${duration(Math.max(0, now - born))} ago.`];
  const verdict = { stage: "start", certain: true, evidence } as const;
  if (job.boolean("TransferQueued")) {
    const answer = "It has a slot, and its input is waiting in the schedd's transfer queue.";
    return { ...verdict, knob: "MAX_CONCURRENT_UPLOADS", answer, cures: [START_CURES["transfer-queue"]] };
  }
  if (job.boolean("TransferringInput")) {
    return { ...verdict, answer: "It has a slot, and its input is being sent.", cures: [START_CURES.transfer] };
  }
  const answer = "It has a slot and a shadow, and its program has not begun.";
  return { ...verdict, answer, cures: [START_CURES.setup, START_CURES.transfer] };
}
