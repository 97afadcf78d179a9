import type { Reading } from "../../../pools/monitor/feed";
import type { Note } from "../../../provision/duty";
import type { Sight } from "../../../provision/vm/observe";
import type { FleetJob, FleetPlan, GuestSlot } from "../../../provision/vm/sight";
import { aged } from "../duties/duty-rows";
import { type Branch, joinBranches, single } from "../views/branch";
import { remember } from "../views/remember";
import { demandNode, requestsNode } from "./demand-rows";
import { failuresNode, guestsNode } from "./guest-rows";
import { type Pools, slotsNode } from "./slot-rows";

export type JobsPart = Pick<Sight, "schedd" | "requests"> & { readonly jobs: readonly FleetJob[] };
export interface SlotsPart {
  readonly slots: readonly GuestSlot[];
}
export type Seen = Sight & JobsPart & SlotsPart & { readonly plan: FleetPlan };

/** Rows of their own say these. */
const NOTES_WITH_ROWS = ["guest-failed", "hosts-offline"];

export function seenIn(sight: Sight, plan: FleetPlan, notes: readonly Note[]): Seen {
  const { guests, strays } = sight;
  const slots = [...guests.flatMap((guest) => guest.slots), ...strays];
  const others = notes.filter(({ code }) => !NOTES_WITH_ROWS.includes(code));
  return { ...sight, plan, notes: others, jobs: guests.map(({ job }) => job), slots };
}

export const joinedSections = remember((seen: Seen, pool: string, vmPool: string): Branch => {
  const { schedd, waiting, plan, requests, guests, failures, strays } = seen;
  const place = { pool, vmPool, schedd };
  return joinBranches(
    single(demandNode(place, waiting, plan)),
    single(requests.length > 0 && requestsNode(requests)),
    single(guestsNode(place, guests)),
    single(failures.length > 0 && failuresNode(place, failures)),
    single(strays.length > 0 && { ...slotsNode(place, "Slots of no VM job", strays), expanded: false }),
  );
});

/** What each pool says, or last said. Nothing is joined or judged, since the answers are of different ages. */
export function separateSections(pools: Pools, jobs: Reading<JobsPart>, slots: Reading<SlotsPart>): Branch {
  const ofJobs = jobs.last && jobsAlone(jobs.last.data, pools.pool, pools.vmPool);
  const place = { ...pools, schedd: jobs.last?.data.schedd };
  const ofSlots = slots.last && slotsNode(place, "Guests' slots", slots.last.data.slots);
  return joinBranches(aged(ofJobs?.requests, jobs), aged(ofJobs?.guests, jobs), aged(ofSlots, slots));
}

const jobsAlone = remember(({ schedd, jobs, requests }: JobsPart, pool: string, vmPool: string) => ({
  requests: requests.length > 0 && requestsNode(requests),
  guests: guestsNode(
    { pool, vmPool, schedd },
    jobs.map((job) => ({ job, standing: job.state, slots: [] })),
  ),
}));
