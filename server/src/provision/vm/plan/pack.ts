/** How many guests some jobs would fill. Alike jobs and alike rooms are handled together, so a long queue costs no more. */
import { partition } from "../../../pools/model/group";
import type { Room } from "../sight";

export interface Alike extends Room {
  readonly count: number;
}

/** The largest jobs go first, into the rooms that there are, and then into as few `fresh` ones as will do. */
export function guestsFor(jobs: readonly Alike[], given: readonly Alike[], fresh: Room): number {
  const share = ({ cores, memoryMiB }: Room) => Math.max(cores / fresh.cores, memoryMiB / fresh.memoryMiB);
  let rooms = merged(given);
  let guests = 0;
  for (const job of merged(jobs).sort((a, b) => share(b) - share(a))) {
    let left = job.count;
    const fill = (room: Alike): Alike[] => {
      const each = timesIn(room, job);
      const placed = Math.min(left, each * room.count);
      if (placed === 0) return [room];
      left -= placed;
      const [full, rest] = [Math.floor(placed / each), placed % each];
      const untouched = room.count - Math.ceil(placed / each);
      return [less(room, job, each, full), less(room, job, rest, Math.sign(rest)), { ...room, count: untouched }];
    };
    rooms = rooms.flatMap(fill);
    const each = timesIn(fresh, job);
    const more = each > 0 ? Math.ceil(left / each) : 0;
    guests += more;
    rooms = merged([...rooms, ...fill({ ...fresh, count: more })]);
  }
  return guests;
}

function timesIn(room: Room, job: Room): number {
  return Math.floor(Math.min(room.cores / job.cores, room.memoryMiB / job.memoryMiB));
}

function less(room: Room, job: Room, times: number, count: number): Alike {
  return { cores: room.cores - times * job.cores, memoryMiB: room.memoryMiB - times * job.memoryMiB, count };
}

function merged(all: readonly Alike[]): Alike[] {
  const some = all.filter(({ cores, memoryMiB, count }) => cores > 0 && memoryMiB > 0 && count > 0);
  return [...partition(some, ({ cores, memoryMiB }) => `${cores} ${memoryMiB}`).values()].map((alike) => ({
    cores: alike[0].cores,
    memoryMiB: alike[0].memoryMiB,
    count: alike.reduce((sum, { count }) => sum + count, 0),
  }));
}
