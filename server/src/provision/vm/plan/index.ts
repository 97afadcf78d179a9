import { count } from "../../../text/wording";
import type { Note } from "../../duty";
import { outdoneBy, seenOf } from "../past";
import type { FleetPlan, World } from "../sight";
import { launches } from "./launches";
import { notesOn } from "./notes";
import { spent, surplus } from "./removals";
import { guestsWanted, isOnDemand } from "./wanted";

/** Decides from what both pools say now, and from nothing else. docs/vm-fleet.md has the rules. */
export function planFleet(world: World): FleetPlan {
  const queued = world.guests.filter(({ standing }) => standing !== "leaving");
  const wanted = guestsWanted(world);
  const useless = spent(world);
  const going = new Set(useless.map(({ job }) => job));
  const staying = queued.filter(({ job }) => !going.has(job));
  const more = world.badImage === undefined ? Math.max(0, wanted - staying.filter(isOnDemand).length) : 0;
  // A failure counts towards the back-off only once it is in the history, so its replacement waits a round.
  const isExcused = outdoneBy(queued.filter(seenOf).map(({ job }) => job));
  const failing = useless.some(({ job, kind }) => kind === "failed" && !isExcused(job));
  const { batches, limit } = failing ? { batches: [], limit: undefined } : launches(world, queued, more);
  const short =
    world.requests.reduce((sum, { owed }) => sum + owed, more) - batches.reduce((sum, b) => sum + b.count, 0);
  const held: Note[] =
    limit === undefined
      ? []
      : [
          {
            level: "info",
            code: "at-cap",
            message: `${count(short, "more guest")} would be submitted but for ${limit}.`,
          },
        ];
  return {
    ...{ wanted, batches, limit },
    removals: [...useless, ...surplus(world, staying, wanted)],
    sightings: queued.flatMap((guest) => {
      const seen = seenOf(guest);
      return seen && seen !== guest.job.seen ? { job: guest.job, seen } : [];
    }),
    notes: [...notesOn(world), ...held],
  };
}
