/** `--group-by`: the sidebar's groups, with their totals. */
import type { ClassAd } from "../../classad/ad";
import type { AllJobs } from "../../pools/all-jobs";
import { byId } from "../../pools/jobs/ids";
import { toJob } from "../../pools/model/job";
import { toMachines } from "../../pools/model/machine";
import { type JobGroup, type Queue, toQueue } from "../../pools/model/queue";
import { SLOT_ATTRIBUTES } from "../../pools/model/slot";
import { groupSlots, valuesBySlot } from "../../pools/model/slot-groups";
import { describeFree, describeTally } from "../../pools/model/wording";
import { UsageError } from "../../text/errors";
import type { Selection } from "../../tools/arguments";
import { print, printJson, table } from "../output";
import { type QueryOptions, selectionFor } from "./selection";

export const JOB_GROUPINGS = {
  owner: ({ owners }) => [...owners.values()],
  batch: ({ owners }) =>
    [...owners.values()].flatMap((owner) =>
      [...owner.batches.values()].map((batch) => ({ ...batch, name: `${owner.name}: ${batch.name}` })),
    ),
  "hold-reason": ({ holds }) => [...holds.values()],
} satisfies Record<string, (queue: Queue) => JobGroup[]>;

export type JobGrouping = keyof typeof JOB_GROUPINGS;

export function printJobGroups(queues: AllJobs["queues"], grouping: JobGrouping, { format }: QueryOptions): void {
  const groups = queues.flatMap(({ schedd, ads }) =>
    JOB_GROUPINGS[grouping](toQueue(ads.map(toJob).sort(byId))).map((group) => ({ schedd, ...group })),
  );
  if (format === "json") {
    printJson(
      groups.map(({ schedd, name, tally, jobs }) => ({
        schedd,
        name,
        states: Object.fromEntries(tally),
        jobs: jobs.map(({ id }) => id),
      })),
    );
  } else {
    print(
      table(
        ["SCHEDD", "JOBS", grouping.toUpperCase()],
        groups.map(({ schedd, name, tally }) => [schedd, describeTally(tally), name]),
      ),
    );
  }
}

export function selectionToGroup(attribute: string, options: QueryOptions): Selection {
  if (!/^[A-Za-z_]\w*$/.test(attribute)) throw new UsageError("--group-by takes an attribute's name, such as State.");
  const { constraint } = selectionFor(options, []);
  const attributes = [...new Set([...SLOT_ATTRIBUTES, attribute])];
  return { constraint, attributes, evaluated: true };
}

export function printSlotGroups(ads: readonly ClassAd[], attribute: string, options: QueryOptions): void {
  const values = valuesBySlot(ads, attribute);
  const groups = [...groupSlots(toMachines(ads).values(), ({ name }) => values.get(name))];
  if (options.format === "json") {
    printJson(
      groups.map(([value, { machines, slots, use }]) => ({ value, machines: [...machines.keys()], slots, ...use })),
    );
  } else {
    const rows = groups.map(([value, { machines, slots, use }]) => [
      value,
      String(machines.size),
      String(slots),
      describeFree(use),
    ]);
    print(table([attribute.toUpperCase(), "MACHINES", "SLOTS", "FREE"], rows));
  }
}
