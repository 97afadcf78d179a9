/** Ties each VM job to its guest's slots and their payloads, the same for the controller, the editor and the shell. */
import { partition } from "../../pools/model/group";
import { SILENT_SECONDS } from "../../pools/model/health";
import type { FleetSettings } from "../../pools/settings/vm";
import { GUEST_USER } from "../../recipes/vm/names";
import { count } from "../../text/wording";
import { whyMissing, whySilent } from "./causes";
import type { SeenSlots } from "./guest-slots";
import type { FleetJob, Guests, GuestSlot, JoinedGuest, Payload, Room, World } from "./sight";

const NO_ROOM: Room = { cores: 0, memoryMiB: 0 };

export interface Seen extends SeenSlots {
  readonly now: number;
  readonly settings: Pick<FleetSettings, "joinMinutes">;
  readonly jobs: readonly FleetJob[];
  /** The schedds' word on what runs where, for guests that the collector does not have. */
  readonly flocked?: readonly (Payload & { readonly machine: string })[];
}

export function joinGuests(seen: Seen): Guests {
  const claimants = partition(seen.slots, ({ guest }) => guest);
  const guests = seen.jobs.map((job) => judge(job, presentBoot(job, claimants.get(job.name) ?? []), seen));
  const tied = new Set(guests.flatMap(({ slots }) => slots));
  return { guests, strays: seen.slots.filter((slot) => !tied.has(slot)) };
}

/** One sentence on how things stand. */
export function summarise({ guests, waiting, requests }: Pick<World, "guests" | "waiting" | "requests">): string {
  const tally = [...partition(guests, ({ standing }) => standing)].map(([name, alike]) => `${alike.length} ${name}`);
  const jobs = waiting.reduce((sum, each) => sum + each.count, 0);
  const owed = requests.reduce((sum, each) => sum + each.owed, 0);
  return [
    `${count(jobs, "flocking job")} waiting, ${count(guests.length, "VM job")}`,
    tally.length > 0 ? `: ${tally.join(", ")}` : "",
    owed > 0 ? `; ${owed} more requested.` : ".",
  ].join("");
}

/** An ad outlives a guest that is cut off, but a boot that is over cannot have spoken since the job started again. */
function presentBoot({ name, state, startedAt = 0 }: FleetJob, claimants: readonly GuestSlot[]): GuestSlot[] {
  if (state !== "running" && state !== "suspended") return [];
  const credible = claimants.filter(
    // The collector writes the identity, so no ad can.
    ({ machine, identity, heardAt }) =>
      heardAt >= startedAt && isHostOf(name, machine) && identity?.startsWith(`${GUEST_USER}@`),
  );
  const [latest] = credible.toSorted((a, b) => b.heardAt - a.heardAt);
  return credible.filter(({ machine }) => machine === latest?.machine);
}

function isHostOf(guest: string, machine: string): boolean {
  return machine.startsWith(`${guest}-`);
}

function judge(job: FleetJob, slots: readonly GuestSlot[], seen: Seen): JoinedGuest {
  const { now, settings, heardSince, flocked = [] } = seen;
  const guest = { job, slots, payloads: slots.flatMap(({ payload }) => payload ?? []), free: NO_ROOM };
  if (job.state !== "running") return { ...guest, standing: job.state, problem: job.holdReason };
  if (slots.some(({ heardAt }) => now - heardAt <= SILENT_SECONDS)) {
    const isBusy = slots.some(({ state }) => state === "Claimed" || state === "Preempting");
    return {
      ...guest,
      standing: isBusy ? "busy" : "idle",
      free: job.tokenExpires > now ? freeIn(job, slots) : NO_ROOM,
    };
  }
  // The last ad may be from before the guest was given a job.
  const claimed = flocked.filter(({ machine }) => isHostOf(job.name, machine));
  const payloads = claimed.length > 0 ? claimed : guest.payloads;
  if (job.seen !== undefined || slots.length + payloads.length > 0) {
    return { ...guest, payloads, standing: "silent", problem: whySilent(job, now) };
  }
  const due = Math.max(job.awakeSince ?? Infinity, heardSince) + settings.joinMinutes * 60;
  return now < due
    ? { ...guest, standing: "booting" }
    : { ...guest, standing: "missing", problem: whyMissing(job, due) };
}

/** Never more than the job has, whatever its slots say. */
function freeIn(job: FleetJob, slots: readonly GuestSlot[]): Room {
  const free = slots.filter(({ state }) => state === "Unclaimed");
  const total = (what: keyof Room) => free.reduce((sum, slot) => sum + Math.max(0, slot[what]), 0);
  return { cores: Math.min(job.cores, total("cores")), memoryMiB: Math.min(job.memoryMiB, total("memoryMiB")) };
}
