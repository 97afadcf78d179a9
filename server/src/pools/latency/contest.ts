/** Which idle jobs want the slots that one job can use, and whether there is room for them all. */
import type { ClassAd } from "../../classad/ad";
import type { Slot } from "../../match/slots";
import type { Subject } from "../explain/facts";
import type { Offers } from "../explain/offers";
import { holds, numberOf } from "../explain/values";
import { partition, sum } from "../model/group";
import { toJob } from "../model/job";
import type { IdleKind } from "./gather";

const RESOURCES = ["Cpus", "Memory", "Disk", "GPUs"];

export interface Contest {
  /** The job itself is among them. */
  readonly wanting: readonly IdleKind[];
  /** Free slots that could take every job that they match, so that the job gets one in whatever order they come. */
  readonly spare?: { readonly slots: readonly Slot[]; readonly room: number; readonly demand: number };
}

export function findContest(subject: Subject, idle: readonly IdleKind[], { matching, free }: Offers): Contest {
  const { job, schedd } = subject;
  // A job that is not idle stands for the next one like it.
  const kinds = toJob(job).state === "idle" ? idle : [...idle, { schedd, sample: job, jobs: 1 }];
  const wants = ({ sample }: IdleKind, { vacated }: Slot) => isMatch(subject, sample, vacated);
  const wanting = kinds.filter((kind) => matching.some((slot) => wants(kind, slot)));
  // Reserved slots are judged apart from those that the rest of the queue wants too.
  const alike = partition(free, (slot) => wanting.map((kind) => Number(wants(kind, slot))).join(""));
  const spare = [...alike.values(), free]
    .map((slots) => {
      const rivals = wanting.filter((kind) => slots.some((slot) => wants(kind, slot)));
      const room = roomFor(subject, [job, ...rivals.map(({ sample }) => sample)], slots);
      return { slots, room, demand: Math.max(1, jobsIn(rivals)) };
    })
    .find(({ room, demand }) => room >= demand);
  return { wanting, spare };
}

/** Each job is taken to be as large as the largest, so that room is not overstated. */
function roomFor(subject: Subject, jobs: readonly ClassAd[], free: readonly Slot[]): number {
  const fits = (slot: ClassAd, resource: string) => {
    const largest = Math.max(...jobs.map((job) => numberOf(subject, `Request${resource}`, job, slot) ?? 0));
    return largest > 0 ? Math.floor((slot.number(resource) ?? 0) / largest) : Infinity;
  };
  const roomIn = ({ ad, partitionable }: Slot) =>
    partitionable ? Math.min(ad.number("Cpus") ?? 1, ...RESOURCES.map((name) => fits(ad, name))) : 1;
  return sum(free, roomIn);
}

export function isMatch(subject: Subject, job: ClassAd, slot: ClassAd): boolean {
  return holds(subject, "Requirements", slot, job) === true && holds(subject, "Requirements", job, slot) === true;
}

export function jobsIn(kinds: readonly IdleKind[]): number {
  return sum(kinds, ({ jobs }) => jobs);
}
