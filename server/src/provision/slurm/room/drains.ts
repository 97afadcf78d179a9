/** The controller's own drains, and the pilots that they serve. All is read from ads, so a restart forgets nothing. */
import type { ClassAd } from "../../../classad/ad";
import { indexBy } from "../../../pools/model/group";
import { toSlot } from "../../../pools/model/slot";
import type { SlurmSettings } from "../../../pools/settings/slurm";
import type { Capacity, Pilot, Size, World } from "../model";
import { offers } from "../plan/features";
import { biggestFirst, fits, minus } from "../plan/size";

/** For how long after a drain a machine's START admits only pilots. */
export const HOLD_SECONDS = "PoolkeeperRoomSeconds";
export const ROOM_ATTRIBUTES = [HOLD_SECONDS, "LastDrainStartTime", "LastDrainStopTime"];
/** In a pilot's ad, from just before a machine is drained for it: the machine, and when its previous drain began. */
export const ROOM_MARK = "PoolkeeperRoomOn";

export interface Drains {
  /** The machines that are draining for this guest, overdue or not. */
  readonly own: readonly string[];
  /** Of those, the ones that are still within `withinHours`. */
  readonly timely: ReadonlySet<string>;
  /** The machines whose drain has just ended, and that admit only pilots. */
  readonly holding: ReadonlySet<string>;
  /** By pilot: the machine on which a drain was begun for it. */
  readonly begunFor: ReadonlyMap<string, string>;
}

/** What one slot will have free, less what has been promised. */
export interface Room {
  readonly slot: Capacity;
  left: Size;
  readonly pilots: Pilot[];
}

export const reasonPrefix = ({ name }: SlurmSettings) => `poolkeeper controller ${name}:`;

export const markFor = (machine: string, slot: ClassAd) => `${machine} ${slot.number("LastDrainStartTime") ?? 0}`;

/** `marks` has the `ROOM_MARK` of each pilot that has one. */
export function drainsIn(
  slots: readonly ClassAd[],
  marks: ReadonlyMap<string, string>,
  { settings, now }: Pick<World, "settings" | "now">,
): Drains {
  const machines = indexBy(
    slots.filter((ad) => ad.number("LastDrainStartTime") !== undefined),
    (ad) => toSlot(ad).startd,
  );
  const where = (test: (ad: ClassAd) => boolean) => [...machines].flatMap(([name, ad]) => (test(ad) ? name : []));
  const since = (ad: ClassAd, event: string) => now - (ad.number(event) ?? 0);
  const isOwn = (ad: ClassAd) =>
    toSlot(ad).draining && (toSlot(ad).drainReason ?? "").startsWith(reasonPrefix(settings));
  const longest = (settings.makeRoom?.withinHours ?? 0) * 3600;
  const listed = new Set(marks.size > 0 ? slots.map((ad) => toSlot(ad).startd) : []);
  // The controller can be killed between a mark and its drain. A collector that has just restarted lists only some
  // machines, so one that is missing may be draining.
  const begun = [...marks].flatMap(([id, mark]) => {
    const machine = mark.slice(0, mark.lastIndexOf(" "));
    const ad = machines.get(machine);
    const isBegun = ad ? markFor(machine, ad) !== mark : !listed.has(machine);
    return isBegun ? [[id, machine] as const] : [];
  });
  return {
    own: where(isOwn),
    timely: new Set(where((ad) => isOwn(ad) && since(ad, "LastDrainStartTime") <= longest)),
    holding: new Set(
      where((ad) => !toSlot(ad).draining && since(ad, "LastDrainStopTime") < (ad.number(HOLD_SECONDS) ?? 0)),
    ),
    begunFor: new Map(begun),
  };
}

/**
 * The rooms that are being made, with the queued pilots that will fill them. A room goes to whichever pilot fits, as the
 * negotiator will give it, and first to the one that it was made for.
 */
export function roomsIn({ pilots, capacity }: Pick<World, "pilots" | "capacity">, drains: Drains): Room[] {
  const { timely, holding, begunFor } = drains;
  const made = new Set(begunFor.values());
  const rooms = capacity.flatMap((slot): Room | [] => {
    if (timely.has(slot.machine)) return emptyRoom(slot);
    return holding.has(slot.machine) && made.has(slot.machine) ? { slot, left: slot.free, pilots: [] } : [];
  });
  const queued = pilots.filter(({ state }) => state === "queued").sort(biggestFirst);
  const own = (pilot: Pilot) => rooms.filter(({ slot }) => slot.machine === begunFor.get(pilot.id));
  for (const pilot of queued.filter((each) => !place(each, own(each)))) place(pilot, rooms);
  return rooms;
}

export const emptyRoom = (slot: Capacity): Room => ({ slot, left: slot.total, pilots: [] });

/** Promises the pilot the first of the rooms that holds it. False if none does. */
export function place(pilot: Pilot, rooms: readonly Room[]): boolean {
  const room = rooms.find(
    ({ slot, left, pilots }) =>
      (slot.partitionable || pilots.length === 0) && fits(pilot, left) && offers(slot.features, pilot.features),
  );
  if (!room) return false;
  room.left = minus(room.left, pilot);
  room.pilots.push(pilot);
  return true;
}
