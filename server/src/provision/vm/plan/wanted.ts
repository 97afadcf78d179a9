import { slotMemoryMiB } from "../guest/config";
import type { JoinedGuest, Room, World } from "../sight";
import { type Alike, guestsFor } from "./pack";

/** It counts against the cap of waiting jobs. */
export const isUnstarted = ({ standing }: JoinedGuest) => standing === "waiting" || standing === "held";

/** Waiting, and there only because jobs called for it. */
export const isOnDemand = ({ job }: JoinedGuest) => job.state === "waiting" && job.request === undefined;

/** How many guests the waiting jobs could use, beyond those that run and those that requests will bring. */
export function guestsWanted(world: World): number {
  const { now, waiting, guests, settings, trialAt = 0 } = world;
  const guestRoom = whole(settings, 1);
  const rooms = roomsIn(world);
  const runnable = waiting.filter(({ obstacle }) => obstacle === undefined);
  const hopeful = guestsFor(
    runnable.filter(({ passedOver }) => !passedOver),
    rooms,
    guestRoom,
  );
  // Jobs that guests never get would otherwise have them boot for ever. One guest at a time shows whether that has changed.
  const isTrying = guests.some(({ standing }) => standing === "idle" || standing === "booting");
  if (hopeful > 0 || isTrying || now < trialAt) return hopeful;
  return Math.min(1, guestsFor(runnable, rooms, guestRoom));
}

const whole = ({ cores, memoryMiB }: Room, count: number) => ({ cores, memoryMiB: slotMemoryMiB(memoryMiB), count });

function roomsIn({ guests, requests, partial }: World): Alike[] {
  const roomOf = (guest: JoinedGuest): Alike => {
    const { job, standing, free, payloads } = guest;
    const isComing = standing === "booting" || (standing === "waiting" && !isOnDemand(guest));
    const mayReturn = standing === "silent" && partial && payloads.length === 0;
    return isComing || mayReturn ? whole(job, 1) : { ...free, count: 1 };
  };
  return [...guests.map(roomOf), ...requests.map(({ vm, owed }) => whole(vm, owed))];
}
