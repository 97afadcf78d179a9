import { count } from "../../../text/wording";
import type { Batch } from "../model";
import type { FleetPlan, JoinedGuest, World } from "../sight";
import { tokensSuffice } from "./removals";
import { isUnstarted } from "./wanted";

/**
 * Requests come first, oldest first, and then `more` guests for waiting jobs. Jobs that this round removes still count
 * against the caps: one may start at the last moment, and stay.
 */
export function launches(
  world: World,
  queued: readonly JoinedGuest[],
  more: number,
): Pick<FleetPlan, "batches" | "limit"> {
  const asked: Batch[] = [
    ...world.requests.map((request) => ({
      count: request.owed,
      request,
      reason: `Request ${request.id} asks for them.`,
    })),
    { count: more, reason: "Waiting jobs could use them." },
  ];
  const { room, limit } = roomFor(world, queued);
  let left = room;
  const batches = asked.flatMap((batch) => {
    const granted = Math.min(batch.count, left);
    left -= granted;
    return granted > 0 ? { ...batch, count: granted } : [];
  });
  return asked.reduce((sum, batch) => sum + batch.count, 0) > room ? { batches, limit } : { batches };
}

function roomFor({ now, settings, backOffUntil = 0 }: World, queued: readonly JoinedGuest[]) {
  const { caps } = settings;
  if (!tokensSuffice(settings)) return { room: 0, limit: "tokenHours, which must exceed joinMinutes" };
  if (now < backOffUntil) return { room: 0, limit: "the back-off" };
  const inAll = caps.guests - queued.length;
  const toWait = caps.waiting - queued.filter(isUnstarted).length;
  return inAll <= toWait
    ? { room: Math.max(0, inAll), limit: `the cap of ${count(caps.guests, "guest")}` }
    : { room: Math.max(0, toWait), limit: `the cap of ${count(caps.waiting, "waiting VM job")}` };
}
