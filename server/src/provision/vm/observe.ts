/** Reads both pools. If either cannot be seen it rejects, so that nothing is ever decided on half a picture. */
import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { count } from "../../text/wording";
import { MEMORY_SECONDS } from "../back-off";
import type { Note } from "../duty";
import { findQueue, NO_HISTORY, ownHistory, ownJobs, type Queue } from "../own-jobs";
import { readFlocked } from "./demand/flocked";
import { askEach, findFlockers, type Flocker } from "./demand/flocking";
import { newSlot } from "./demand/new-slot";
import { readWaiting } from "./demand/waiting";
import type { Fleet } from "./fleet";
import { toFleetJob } from "./fleet-job";
import { observeSlots } from "./guest-slots";
import { inspectImage } from "./hosting";
import { joinGuests, type Seen } from "./join";
import { judgePast, PAST_ATTRIBUTES } from "./past";
import { type Account, readRequests } from "./requests/ledger";
import type { Failure, FleetJob, JoinedGuest, World } from "./sight";

/** The world, and what acting on it needs besides. */
export interface Sight extends World {
  readonly schedd: string;
  readonly queue: Queue;
  readonly requests: readonly Account[];
  /** Those of the last two hours, newest first. */
  readonly failures: readonly Failure[];
  readonly notes: readonly Note[];
}

export async function observeJobs(fleet: Fleet, signal?: AbortSignal) {
  const queue = await findQueue(fleet, signal);
  const requests = await readRequests(queue, signal);
  const { ours, newer } = await ownJobs(queue, PAST_ATTRIBUTES, signal);
  const hasEnded = (ad: ClassAd) => toFleetJob(ad).state === "leaving";
  return {
    ...{ schedd: queue.schedd.name, queue, requests },
    jobs: ours.map(toFleetJob),
    ended: ours.filter(hasEnded),
    newer: newer.filter((ad) => !hasEnded(ad)).map(toFleetJob),
  };
}

/** Reading the history costs the schedd a process, so `thrifty` leaves it out while the fleet is at rest. */
export async function observe(fleet: Fleet, signal?: AbortSignal, thrifty = false): Promise<Sight> {
  const { settings } = fleet;
  const now = Math.floor(Date.now() / 1000);
  const { schedd, queue, requests, jobs, ended, newer } = await observeJobs(fleet, signal);
  // After the jobs: a guest passes for one without a slot only by a look that came after it was seen running.
  const seen = { now, settings, jobs, ...(await observeSlots(fleet, signal)) };
  const flockers = await findFlockers(fleet, signal);
  const { guests, strays, gaps } = await joinWithSchedds(seen, queue, flockers, signal);
  const offering = flockers.filter(({ offered }) => offered.size > 0);
  const isBusy = offering.length + requests.length + jobs.length > 0;
  const history = isBusy || !thrifty ? await ownHistory(queue, PAST_ATTRIBUTES, signal) : [];
  const { failures, wait, passedOver } = judgePast(settings, [...ended, ...(history ?? [])], guests, now);

  const checked = offering.length > 0 ? await inspectImage(fleet, settings, signal) : undefined;
  const [image, badImage] = checked instanceof UserError ? [undefined, checked.message] : [checked, undefined];
  const question = { slot: newSlot(settings, image), demand: settings.demand, before: passedOver?.before };
  const waiting = await askEach(offering, (flocker) => readWaiting(flocker, question, signal), signal);
  const unseen = [...new Map([...gaps, ...waiting.gaps].map((gap) => [gap.message, gap])).values()];
  return {
    ...{ now, schedd, queue, requests, guests, strays, badImage, waiting: waiting.answers },
    settings: { ...settings, caps: capsLeftBy(newer, settings.caps) },
    partial: unseen.length > 0 || now < seen.heardSince + settings.joinMinutes * 60,
    backOffUntil: wait?.until,
    trialAt: passedOver?.trialAt,
    failures: failures.filter(({ at }) => now - at <= MEMORY_SECONDS),
    notes: [...unseen, ...(history ? [] : [NO_HISTORY]), ...(wait ? [wait.note] : []), ...notesOn(newer)],
  };
}

/** Before a guest passes for one with no payload on the collector's word alone, the schedds are asked too. */
async function joinWithSchedds(seen: Seen, queue: Queue, flockers: readonly Flocker[], signal?: AbortSignal) {
  const joined = joinGuests(seen);
  const isUnheard = ({ standing }: JoinedGuest) => standing === "missing" || standing === "silent";
  if (!joined.guests.some(isUnheard)) return { ...joined, gaps: [] };
  const own = { schedd: queue.schedd.name, access: queue.access };
  const others = flockers.filter(({ schedd, hasRunning }) => hasRunning && schedd !== own.schedd);
  const { answers, gaps } = await askEach([own, ...others], (each) => readFlocked(each, signal), signal);
  return { ...joinGuests({ ...seen, flocked: answers }), gaps };
}

function capsLeftBy(newer: readonly FleetJob[], { guests, waiting }: World["settings"]["caps"]) {
  const idle = newer.filter(({ state }) => state === "waiting" || state === "held");
  return { guests: Math.max(0, guests - newer.length), waiting: Math.max(0, waiting - idle.length) };
}

function notesOn(newer: readonly FleetJob[]): Note[] {
  if (newer.length === 0) return [];
  const message = `A later Poolkeeper submitted ${count(newer.length, "VM job")}, which this one counts against the caps and leaves alone.`;
  return [{ level: "warning", code: "newer-guests", message }];
}
