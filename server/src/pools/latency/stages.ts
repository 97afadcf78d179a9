/** Each stage of a start: what is known of its length, what sets that, and what would shorten it. */
import { count, duration } from "../../text/wording";
import { sentences } from "../explain/finding";
import { namesOf } from "../explain/offers";
import { SLOT_MARK } from "../model/tag-names";
import type { Scene } from "./gather";
import type { KnobName } from "./knobs";
import type { Measurement, Measurements, Stage, StageName } from "./model";
import { cyclesOf, cycleWait } from "./negotiator";

/** No timer is worth changing that is this short. */
const BRIEF_SECONDS = 2;
/** What claiming, and timestamps in whole seconds, may add to the timers. */
const LAG_SECONDS = 5;
const RECIPE = "`poolkeeper recipe notebooks`";
const RUN_NOW = "`poolkeeper now` hands a job the claim of a running placeholder, and needs no cycle.";

/** `knob` is the one that does most to make it long. */
export type Stages = Readonly<Record<StageName, Stage & { readonly knob?: KnobName }>>;

export function describeStages(scene: Scene, measured: Measurements): Stages {
  const timers = { advertise: advertise(scene), cycle: cycle(scene) };
  return {
    ...timers,
    room: room(scene, measured, firstCycleWithin(timers)),
    claim: claim(scene, measured),
    start: start(scene, measured),
  };
}

/** How long after its submission a job has surely been through a cycle. Nothing, if the timers are not known. */
export function firstCycleWithin({ advertise, cycle }: Pick<Stages, "advertise" | "cycle">): number | undefined {
  if (advertise.atMost === undefined || cycle.atMost === undefined) return undefined;
  return advertise.atMost + cycle.atMost + LAG_SECONDS;
}

function advertise({ pace }: Scene): Stages["advertise"] {
  const [least, share] = [pace.number("SCHEDD_MIN_INTERVAL"), pace.number("SCHEDD_INTERVAL_TIMESLICE")];
  return {
    stage: "advertise",
    ...bounded(least),
    knob: "SCHEDD_MIN_INTERVAL",
    knobs: pace.shown("SCHEDD_MIN_INTERVAL", "SCHEDD_INTERVAL_TIMESLICE", "SCHEDD_INTERVAL"),
    notes: sentences(
      "The schedd counts its queue, tells the collector who has idle jobs, and then asks for a cycle.",
      least !== undefined &&
        share !== undefined &&
        share > 0 &&
        `If a count takes more than ${Number((least * share).toPrecision(2))} s, the timeslice stretches the wait, up to SCHEDD_INTERVAL. That is not seen here.`,
    ),
    cures: sentences(isLong(least) && `Lower SCHEDD_MIN_INTERVAL, as ${RECIPE} does.`),
  };
}

function cycle({ pace, serving, situation }: Scene): Stages["cycle"] {
  const cycles = serving && cyclesOf(serving.ad, situation.now);
  const isAlone = situation.negotiators?.length === 1;
  const asks = pace.isTrue("SCHEDD_SEND_RESCHEDULE");
  const wait = cycleWait(pace, cycles?.length ?? 0, isAlone && asks === true);
  const isLengthy = isLong(cycles?.length) && 2 * (cycles?.length ?? 0) > (wait?.pause ?? 0);
  const periods = cycles?.periods.map(duration).join(" and ");
  return {
    stage: "cycle",
    ...bounded(wait?.atMost),
    knob: isLengthy ? undefined : wait?.knob,
    knobs: {
      ...pace.shown("NEGOTIATOR_CYCLE_DELAY", "NEGOTIATOR_MIN_INTERVAL", "NEGOTIATOR_INTERVAL"),
      ...(asks === false && pace.shown("SCHEDD_SEND_RESCHEDULE")),
    },
    notes: sentences(
      serving ? `The negotiator ${serving.name} serves such jobs.` : "No negotiator is seen to serve such jobs.",
      cycles &&
        `Its last reported cycles took ${cycles.length > 0 ? `up to ${duration(cycles.length)}` : "under 1 s"}${periods ? `, and came ${periods} apart` : ""}. The latest ended ${duration(cycles.age)} ago.`,
      serving && !cycles && "It has reported no cycle yet, so the length of one is left out.",
      wait && `Between cycles it pauses for up to ${duration(wait.pause)}, because of ${wait.knob}.`,
      wait && !isAlone && "A schedd asks only one negotiator for a cycle, so this one may wait out its interval.",
      asks === false && "The schedd never asks for a cycle.",
    ),
    cures: sentences(
      isLengthy && `Give these slots a negotiator of their own, whose cycles are short: ${RECIPE} sets one up.`,
      wait && isLong(wait.pause) && `Lower ${wait.knob}, as ${RECIPE} does.`,
      asks === false && "Set SCHEDD_SEND_RESCHEDULE = true.",
      isLong(wait?.atMost) && RUN_NOW,
    ),
  };
}

function room(scene: Scene, { refused }: Measurements, firstCycle: number | undefined): Stages["room"] {
  const { pace, situation, isOnlyJudge } = scene;
  const { offers } = situation;
  // The very cycle that starts a job may refuse it, once it has given the schedd a partitionable slot to divide.
  const isTelling = isOnlyJudge && refused !== undefined && refused.median > (firstCycle ?? LAG_SECONDS);
  const isFull = offers?.free.length === 0 && offers.matching.length > 0;
  const reserve = offers?.matching.some(({ ad }) => ad.boolean(SLOT_MARK))
    ? `Such jobs already match reserved slots. If those are too few, reserve more with ${RECIPE}.`
    : `Reserve slots for such jobs with ${RECIPE}.`;
  return {
    stage: "room",
    ...timed(isTelling ? refused : undefined),
    knobs: pace.shown("CLAIM_WORKLIFE"),
    notes: sentences(
      offers?.matching.length === 0 && "No slot matches such a job now.",
      offers?.free[0] && `${count(offers.free.length, "slot")} could start such a job now: ${namesOf(offers.free)}.`,
      isFull && `Every slot that matches is busy now: ${namesOf(offers.matching)}.`,
      isFull &&
        pace.number("CLAIM_WORKLIFE") !== 0 &&
        "When a job ends, its schedd runs that user's next job on the claim, with no cycle, until CLAIM_WORKLIFE is over.",
      isTelling && "The time is from submission to the negotiator's last refusal, and so includes the stages above.",
      refused && !isOnlyJudge && "A refusal is on record, but may be from a negotiator that has other slots.",
    ),
    cures: isFull || isTelling ? [reserve, RUN_NOW] : [],
  };
}

function claim({ pace, situation: { scheddAd } }: Scene, { throttle }: Measurements): Stages["claim"] {
  const isThrottled = (pace.number("JOB_START_DELAY") ?? 0) > 0;
  const pending = scheddAd?.number("NumPendingClaims") ?? 0;
  return {
    stage: "claim",
    ...timed(throttle),
    knob: isThrottled ? "JOB_START_DELAY" : undefined,
    knobs: pace.shown("JOB_START_DELAY", "JOB_START_COUNT"),
    notes: sentences(
      "The schedd claims the slot, which no ad times, and the job then waits its turn for a shadow.",
      throttle ? "Only that turn is timed here." : "That turn is timed only while a job is in its first run.",
      pending > 0 && `At its last report the schedd had ${count(pending, "claim")} unanswered.`,
    ),
    cures: sentences(isThrottled && "Set JOB_START_DELAY = 0, or raise JOB_START_COUNT."),
  };
}

function start({ pace }: Scene, measured: Measurements): Stages["start"] {
  const queued = isLong(measured["transfer-queue"]?.median);
  return {
    stage: "start",
    ...timed(measured.start),
    knobs: pace.shown("MAX_CONCURRENT_UPLOADS"),
    notes: ["The shadow starts the starter and sends the input. What the program then takes to get ready is not seen."],
    cures: sentences(
      queued && START_CURES["transfer-queue"],
      isLong(measured.transfer?.median) && START_CURES.transfer,
      isLong(measured.setup?.median) && START_CURES.setup,
    ),
  };
}

export const START_CURES = {
  "transfer-queue": "Raise MAX_CONCURRENT_UPLOADS, and check FILE_TRANSFER_DISK_LOAD_THROTTLE, on the schedd.",
  transfer: "Send less input, or keep it on a file system that the machines share.",
  setup: "Look in the StarterLog for a slow prepare hook or container image, and at the load on both machines.",
};

function isLong(seconds: number | undefined): boolean {
  return seconds !== undefined && seconds > BRIEF_SECONDS;
}

function bounded(atMost: number | undefined): Pick<Stage, "basis" | "atMost"> {
  return atMost === undefined ? { basis: "unseen" } : { basis: "bounded", atMost };
}

function timed(measurement: Measurement | undefined): Pick<Stage, "basis" | "seconds"> {
  return measurement ? { basis: "measured", seconds: measurement.median } : { basis: "unseen" };
}
