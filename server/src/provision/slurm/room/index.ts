import { printId, idOf } from "../../../pools/jobs/ids";
import { readSlots } from "../../../pools/planner/read";
import { someOf } from "../../../text/wording";
import type { Move, Note } from "../../duty";
import { ownAmong } from "../../tags";
import type { Guest } from "../guest";
import type { PilotPlan } from "../model";
import { hostAt, type Sight } from "../observe";
import { planCancel, planClearing } from "./actions";
import { chooseDrains } from "./choose";
import { roomsIn } from "./drains";

interface RoomDecision {
  readonly moves: readonly Move[];
  readonly notes: readonly Note[];
}

/** Which drains to begin and to cancel, given the plan's `needRoom`. */
export async function decideRoom(
  guest: Guest,
  sight: Sight,
  plan: PilotPlan,
  signal?: AbortSignal,
): Promise<RoomDecision> {
  const { drains, settings } = sight;
  const withdrawn = new Set(plan.withdrawals.map(({ id }) => id));
  const needy = new Set(settings.makeRoom ? plan.needRoom : []);
  const staying = sight.pilots.filter(({ id }) => !withdrawn.has(id));
  const rooms = roomsIn({ ...sight, pilots: staying }, drains).filter(({ pilots }) => pilots.length > 0);
  const served = new Set(rooms.flatMap(({ pilots }) => pilots.map(({ id }) => id)));
  const unserved = staying.filter(({ id }) => needy.has(id) && !served.has(id));
  const spent = unserved.filter(({ id }) => drains.begunFor.has(id));
  // The rest of such a pilot's gang would be of no use.
  const hopeless = new Set(spent.map(({ id, gang }) => gang?.job ?? id));
  const wanting = unserved.filter(({ id, gang }) => !hopeless.has(gang?.job ?? id)).map(({ id }) => id);

  const unwanted = drains.own.filter((machine) => !rooms.some(({ slot }) => slot.machine === machine));
  const cancel: Move = {
    reason: `Cancel the drain of ${someOf(unwanted)}: no pilot waits for that room, or it has taken too long.`,
    plan: (signal) => planCancel(guest, unwanted, signal),
  };
  const fresh = wanting.length > 0 ? await newDrains(guest, sight, wanting, signal) : { moves: [], notes: [] };
  return {
    moves: [...(unwanted.length > 0 ? [cancel] : []), ...fresh.moves],
    notes: [
      ...rooms.map(({ slot: { machine }, pilots }): Note => {
        const what = drains.timely.has(machine) ? "is draining" : "has drained, and holds its room";
        const message = `${machine} ${what} for pilot ${someOf(pilots.map(({ id }) => id))}.`;
        return { level: "info", code: "making-room", message };
      }),
      ...spent.map(({ id }): Note => {
        const message = `Pilot ${id} did not get the room on ${drains.begunFor.get(id) ?? ""}, and nothing more is drained for it. Ask why it is idle.`;
        return { level: "warning", code: "room-lost", message };
      }),
      ...fresh.notes,
    ],
  };
}

async function newDrains(
  guest: Guest,
  sight: Sight,
  ids: readonly string[],
  signal?: AbortSignal,
): Promise<RoomDecision> {
  const { source } = guest.pool;
  // Their own ads, since the schedd's transforms may have changed what they match.
  const ads = await source.jobs(sight.schedd, { constraint: `${ownAmong(guest.tag, ids)} && JobStatus == 1` }, signal);
  const byId = new Map(ads.map((ad) => [printId(idOf(ad)), ad]));
  const wanting = sight.pilots.flatMap((pilot) => {
    const ad = byId.get(pilot.id);
    return ad ? { ...pilot, ad } : [];
  });
  const [first] = wanting;
  if (!first) return { moves: [], notes: [] };
  const slots = await readSlots(source, { kind: "job", name: first.id, ad: first.ad }, signal);
  const { clearings, notes } = chooseDrains(sight, wanting, slots, hostAt(sight.now));
  const moves = clearings.map((clearing): Move => {
    const machines = someOf(clearing.machines.map(({ name }) => name));
    return {
      reason: `Drain ${machines}: there is no room elsewhere for pilot ${someOf(clearing.pilots)}.`,
      plan: (signal) => planClearing(guest, sight.queue, clearing, signal),
    };
  });
  return { moves, notes };
}
