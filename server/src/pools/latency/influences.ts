/** Whether priorities and ranks decide anything on the slots that a job can use, as the pool is now. */
import type { ClassAd } from "../../classad/ad";
import type { Slot } from "../../match/slots";
import { count, someOf } from "../../text/wording";
import type { Offers } from "../explain/offers";
import type { Situation } from "../explain/situation";
import { submitterName } from "../explain/submitter";
import { holds, numberOf, sum } from "../explain/values";
import { toJob } from "../model/job";
import type { IdleKind, Scene } from "./gather";
import type { Influence } from "./model";
import { rankSlots } from "./slot-ranks";

const RESOURCES = ["Cpus", "Memory", "Disk", "GPUs"];

type Ruling = Omit<Influence, "factor">;

/** Nothing, if no slot matches or the slots could not be read. */
export function findInfluences(scene: Scene): Influence[] {
  const { offers } = scene.situation;
  if (!offers?.matching.length) return [];
  const [user, job] = priorities(scene, offers);
  return [
    { factor: "user-priority", ...user },
    { factor: "job-priority", ...job },
    { factor: "machine-rank", ...machineRank(scene, offers) },
    ...rankSlots(scene, offers),
  ];
}

function priorities({ situation, idle, pace }: Scene, { matching, free }: Offers): [user: Ruling, job: Ruling] {
  if (!idle) {
    const unknown = { decides: "unknown", why: "The other idle jobs could not be read." } as const;
    return [unknown, unknown];
  }
  const { job, schedd, submitter } = situation;
  const rivals = idle.filter(({ sample }) => matching.some(({ vacated }) => isMatch(situation, sample, vacated)));
  // A job that is not idle stands for the next one like it.
  const wanting: IdleKind[] = toJob(job).state === "idle" ? rivals : [...rivals, { schedd, sample: job, jobs: 1 }];
  const demand = Math.max(1, jobsIn(wanting));
  const room = roomFor(situation, [job, ...wanting.map(({ sample }) => sample)], free);
  if (room >= demand) {
    const why = `The free slots have room for ${count(room, "job")}, with ${demand} to place, so the order is moot.`;
    return [ruling(false, why), ruling(false, why)];
  }
  const others = wanting.filter(({ sample }) => submitterName(sample) !== submitter.name);
  const names = someOf([...new Set(others.map(({ sample }) => submitterName(sample)))], 5);
  const own = jobsIn(wanting.filter((kind) => !others.includes(kind) && kind.schedd === schedd));
  const mayPreempt = pace.isTrue("NEGOTIATOR_CONSIDER_PREEMPTION") && pace.isOff("PREEMPTION_REQUIREMENTS") === false;
  const alone = mayPreempt
    ? ruling(true, "No other user waits for these slots, but PREEMPTION_REQUIREMENTS may let a better priority evict.")
    : ruling(false, "No other user waits for these slots.");
  return [
    others.length === 0
      ? alone
      : ruling(true, `These slots have room for ${room} of ${count(demand, "job")}, and are also wanted by ${names}.`),
    own > 1
      ? ruling(true, `It orders the ${own} jobs of ${submitter.name} that want these slots, and no one else's.`)
      : ruling(false, `It orders only one user's jobs, and ${submitter.name} has no other that wants these slots.`),
  ];
}

function machineRank({ situation, pace }: Scene, { free }: Offers): Ruling {
  if (free.length > 0) return ruling(false, "A slot is free, so no job need be evicted.");
  const { job, slots = [] } = situation;
  const yielding = slots.filter((slot) => {
    const prefers = (numberOf(situation, "Rank", slot, job) ?? 0) > (slot.number("CurrentRank") ?? 0);
    return slot.string("RemoteUser") !== undefined && prefers && isMatch(situation, job, slot);
  });
  if (yielding.length === 0)
    return ruling(false, "No busy slot that fits ranks such a job above the one that it runs.");
  const preference = `Such a job outranks the running one on ${count(yielding.length, "slot")}`;
  const preempts = pace.isTrue("NEGOTIATOR_CONSIDER_PREEMPTION");
  if (preempts === undefined) return { decides: "unknown", why: `${preference}, but the negotiator was not read.` };
  return ruling(
    preempts,
    `${preference}, ${preempts ? "and may evict it" : "but NEGOTIATOR_CONSIDER_PREEMPTION is off"}.`,
  );
}

/** Each job is taken to be as large as the largest, so that room is never overstated. */
function roomFor(situation: Situation, jobs: readonly ClassAd[], free: readonly Slot[]): number {
  const fits = (slot: ClassAd, resource: string) => {
    const largest = Math.max(...jobs.map((job) => numberOf(situation, `Request${resource}`, job, slot) ?? 0));
    return largest > 0 ? Math.floor((slot.number(resource) ?? 0) / largest) : Infinity;
  };
  const roomIn = ({ ad, partitionable }: Slot) =>
    partitionable ? Math.max(1, Math.min(ad.number("Cpus") ?? 1, ...RESOURCES.map((name) => fits(ad, name)))) : 1;
  return sum(free.map(roomIn));
}

function isMatch(situation: Situation, job: ClassAd, slot: ClassAd): boolean {
  return holds(situation, "Requirements", slot, job) === true && holds(situation, "Requirements", job, slot) === true;
}

function jobsIn(kinds: readonly IdleKind[]): number {
  return sum(kinds.map(({ jobs }) => jobs));
}

function ruling(matters: boolean, why: string): Ruling {
  return { decides: matters ? "when" : "nothing", why };
}
