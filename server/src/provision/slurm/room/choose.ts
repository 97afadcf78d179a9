/** Chooses the machines to drain for pilots that fit nowhere. No I/O. */
import type { ClassAd } from "../../../classad/ad";
import { Evaluator } from "../../../classad/evaluator";
import type { Host } from "../../../classad/run";
import { partition } from "../../../pools/model/group";
import { type Candidate, candidatesOf } from "../../../pools/planner/candidates";
import { capFor } from "../../../pools/planner/cap";
import { takesJob } from "../../../pools/planner/fit";
import { coresOf } from "../../../pools/planner/knapsack";
import { searchFor } from "../../../pools/planner/search";
import { count, duration, someOf } from "../../../text/wording";
import type { Note } from "../../duty";
import type { Pilot, World } from "../model";
import { biggestFirst } from "../plan/size";
import { emptyRoom, HOLD_SECONDS, markFor, place, reasonPrefix, type Room } from "./drains";

/** A pilot that needs a drain, with its whole ad. */
export interface Wanting extends Pilot {
  readonly ad: ClassAd;
}

export interface ChosenMachine {
  readonly name: string;
  /** For the pilots' `ROOM_MARK`. */
  readonly mark: string;
  readonly pilots: readonly string[];
}

/** The drains for one pilot, or for one gang. They are begun together or not at all. */
export interface Clearing {
  readonly pilots: readonly string[];
  readonly machines: readonly ChosenMachine[];
}

interface Taken {
  readonly machine: Candidate;
  readonly rooms: readonly Room[];
}

export function chooseDrains(world: World, wanting: readonly Wanting[], slots: readonly ClassAd[], host: Host) {
  const evaluator = new Evaluator(host);
  const all = candidatesOf(slots, { speed: "graceful", now: host.now(), evaluator });
  const cap = capFor(all, world.settings.makeRoom?.cap);
  const clearings: Clearing[] = [];
  const notes: Note[] = [];
  let taken: readonly Taken[] = [];

  const gangs = partition(wanting.toSorted(biggestFirst), ({ id, gang }) => (gang ? `job ${gang.job}` : id));
  for (const gang of gangs.values()) {
    const pilots = gang.map(({ id }) => id);
    const spent = cap.drainingCores + coresOf(taken.map(({ machine }) => machine));
    const attempt = (budget: number) => pickFor(gang, { world, all, taken, evaluator }, budget);
    const picks = attempt(cap.cores - spent);
    if (typeof picks !== "string") {
      const added = picks.slice(taken.length);
      if (added.length > 0) clearings.push({ pilots, machines: added.map(toChosen) });
      taken = picks;
      continue;
    }
    const uncapped = attempt(Infinity);
    const start = `No room is made for ${pilots.length === 1 ? "pilot" : "pilots"} ${someOf(pilots)}.`;
    if (typeof uncapped === "string") {
      notes.push({ level: "warning", code: "no-room", message: `${start} ${uncapped}` });
    } else {
      const wanted = cap.drainingCores + coresOf(uncapped.map(({ machine }) => machine));
      const limit = `At most ${count(cap.cores, "core")} may drain at once. A makeRoom.cap of ${wanted} would do.`;
      notes.push({ level: "warning", code: "drain-cap", message: `${start} ${limit}` });
    }
  }
  return { clearings, notes };
}

interface Ground {
  readonly world: World;
  readonly all: readonly Candidate[];
  readonly taken: readonly Taken[];
  readonly evaluator: Evaluator;
}

/** What is taken once the whole gang has room, or why it cannot have it. */
function pickFor(gang: readonly Wanting[], { world, all, taken, evaluator }: Ground, budget: number): Taken[] | string {
  const picks = taken.map(({ machine, rooms }) => ({ machine, rooms: rooms.map(copyOf) }));
  const terms = { objective: "least-loss", reason: reasonPrefix(world.settings), evaluator } as const;
  for (const pilot of gang) {
    const takes = takesJob(pilot.ad, evaluator);
    const shared = picks.flatMap(({ machine, rooms }) => (takes.onceEmpty(machine) ? rooms : []));
    if (place(pilot, shared)) continue;

    const ready = all.find((machine) => !machine.silent && takes.now(machine));
    if (ready) return `${ready.name} has room for ${pilot.id} now. If it stays idle, ask why it is.`;
    const open = all.filter(
      ({ name, draining, silent }) => !draining && !silent && !picks.some((pick) => pick.machine.name === name),
    );
    const allowed = allowedAmong(open.filter(takes.onceEmpty), world);
    if (typeof allowed === "string") return allowed;
    const search = searchFor({ kind: "job", name: pilot.id, ad: pilot.ad }, allowed, terms);
    const left = budget - coresOf(picks.slice(taken.length).map(({ machine }) => machine));
    const [machine] = ("best" in search ? search.best(Math.max(0, left))?.machines : undefined) ?? [];
    if (!machine) return "The cap allows no machine.";
    const rooms = world.capacity.filter((slot) => slot.machine === machine.name).map(emptyRoom);
    if (!place(pilot, rooms)) return `${machine.name} has changed since the pool was read.`;
    picks.push({ machine, rooms });
  }
  return picks;
}

/** Those that may be drained, or why none may. */
function allowedAmong(fitting: readonly Candidate[], { settings, pilots }: World): readonly Candidate[] | string {
  const seconds = (settings.makeRoom?.withinHours ?? 0) * 3600;
  const ids = new Set(pilots.map(({ id }) => id));
  const hosts = new Set(pilots.filter(({ state }) => state === "running").map(({ machine }) => machine));
  const hasPilot = ({ name, evictions }: Candidate) =>
    hosts.has(name) || evictions.some(({ jobId, user }) => ids.has(jobId) && user?.startsWith(`${settings.account}@`));
  const rules: [(machine: Candidate) => boolean, string][] = [
    [() => true, "Too few machines would take it even when empty, besides those that are draining."],
    [
      ({ lasting }) => lasting.some((ad) => (ad.number(HOLD_SECONDS) ?? 0) > 0),
      `The machines that fit lack ${HOLD_SECONDS}, so other jobs would get the room. Install the recipe's configuration there.`,
    ],
    [(machine) => !hasPilot(machine), "The machines that fit run pilots, which a drain would evict."],
    [
      ({ freeWithinSeconds }) => freeWithinSeconds <= seconds,
      `The machines that fit may take over ${duration(seconds)} to empty. Raise makeRoom.withinHours.`,
    ],
  ];
  let allowed = fitting;
  for (const [passes, objection] of rules) {
    allowed = allowed.filter(passes);
    if (allowed.length === 0) return objection;
  }
  return allowed;
}

const copyOf = (room: Room): Room => ({ ...room, pilots: [...room.pilots] });

function toChosen({ machine: { name, lasting }, rooms }: Taken): ChosenMachine {
  const [mark = name] = lasting.map((ad) => markFor(name, ad));
  return { name, mark, pilots: rooms.flatMap(({ pilots }) => pilots.map(({ id }) => id)) };
}
