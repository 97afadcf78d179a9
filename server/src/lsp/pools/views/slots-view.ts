import { machineActions, machineTarget } from "../../../pools/actions/offers";
import { machinesByHome } from "../../../pools/federation/members";
import { parseFilter, passes } from "../../../pools/filter";
import type { Machine } from "../../../pools/model/machine";
import type { Slot } from "../../../pools/model/slot";
import { groupSlots, type SlotGroup } from "../../../pools/model/slot-groups";
import { describeUse } from "../../../pools/model/wording";
import type { Reading } from "../../../pools/monitor/feed";
import type { PoolMonitor } from "../../../pools/monitor/pool-monitor";
import { count } from "../../../text/wording";
import type { Arrangement } from "../../protocol";
import { type Branch, mapBranch, single, type TreeNode } from "./branch";
import { memberNode } from "./federation-rows";
import { machineNode } from "./machine-rows";
import { poolNode } from "./pool-node";
import { readingBranch } from "./readings";
import { remember } from "./remember";
import { joinParts } from "./wording";

/** With more machines than this, their slots would push the others off the screen. */
const MAX_EXPANDED_MACHINES = 3;

type Groups = ReadonlyMap<string, SlotGroup>;

/** Pool, then group if there are groups, then machine, then slots. */
export function slotsView(monitor: PoolMonitor, { filter, groupBy }: Arrangement): TreeNode {
  const pool = monitor.pool.name;
  const { reading } = monitor.machines;
  const all = reading.last?.data;
  const { meta } = monitor.pool.settings;
  const noSlot = meta ? "It holds no slot but those under the other pools." : "The collector lists no slot.";
  if (!filter && groupBy === undefined) {
    const rowsOf = (machines: ReadonlyMap<string, Machine>) =>
      mapBranch(machines, (machine) =>
        machineNode(pool, machine, machine.slots, machines.size <= MAX_EXPANDED_MACHINES),
      );
    const byPool = (machines: ReadonlyMap<string, Machine>) =>
      mapBranch(byHome(machines), (some, name) => memberNode(name, count(some.size, "machine"), () => rowsOf(some)));
    const branch = () => readingBranch(reading, meta ? byPool : rowsOf, noSlot);
    return poolNode(monitor, reading, branch, all && count(all.size, "machine"));
  }

  const groups = readGroups(monitor, filter, groupBy);
  function toBranch(data: Groups): Branch {
    if (groupBy !== undefined) return mapBranch(data, (group, value) => groupNode(pool, group, value, groupBy));
    const [only] = data.values();
    return only ? machinesOf(pool, only) : single(undefined);
  }
  const shown = groups.last && filter ? `${countSlots(groups.last.data)} matching` : undefined;
  const branch = () => readingBranch(groups, toBranch, filter ? "No slot matches the filter." : noSlot);
  return poolNode(monitor, groups, branch, joinParts(all && count(all.size, "machine"), shown));
}

const byHome = remember(machinesByHome);

function readGroups(monitor: PoolMonitor, filter: string | undefined, groupBy: string | undefined): Reading<Groups> {
  const { constraint } = parseFilter(filter);
  const machines = monitor.machines.reading;
  const values =
    constraint === undefined && groupBy === undefined ? undefined : monitor.slotValues(constraint, groupBy).want();
  const failure = machines.failure ?? values?.failure;
  if (!machines.last || (values && !values.last)) return { failure, absence: machines.absence };
  return {
    failure,
    old: machines.old ?? values?.old,
    last: { at: machines.last.at, data: arrange(machines.last.data, values?.last?.data, filter) },
  };
}

const arrange = remember(
  (
    machines: ReadonlyMap<string, Machine>,
    values: ReadonlyMap<string, string> | undefined,
    typed: string | undefined,
  ) => {
    const filter = parseFilter(typed);
    const isShown = ({ name, state, activity, user, jobId, draining, drainReason }: Slot) =>
      passes(filter, name, `${state}/${activity}`, user, jobId, draining && "draining", drainReason, values?.get(name));
    return groupSlots(machines.values(), (slot) => (isShown(slot) ? (values ? values.get(slot.name) : "") : undefined));
  },
);

function countSlots(groups: Groups): string {
  return count(
    [...groups.values()].reduce((sum, { slots }) => sum + slots, 0),
    "slot",
  );
}

function groupNode(pool: string, group: SlotGroup, value: string, attribute: string): TreeNode {
  const { machines, slots, draining, use } = group;
  const states = [...(draining < machines.size ? [false] : []), ...(draining > 0 ? [true] : [])];
  return {
    kind: "group",
    status: "ok",
    label: value === "" ? '""' : value,
    description: joinParts(count(machines.size, "machine"), draining > 0 && `${draining} draining`, describeUse(use)),
    tooltip: `${count(slots, "slot")} with ${attribute} = ${value}`,
    actions: [...new Set(states.flatMap((state) => machineActions({ draining: state })))],
    targets: (action) =>
      [...machines.values()]
        .filter(({ machine }) => machineActions(machine).includes(action))
        .map(({ machine }) => machineTarget(action, machine.name)),
    branch: () => machinesOf(pool, group),
  };
}

function machinesOf(pool: string, { machines }: SlotGroup): Branch {
  return mapBranch(machines, ({ machine, slots }) =>
    machineNode(pool, machine, slots, machines.size <= MAX_EXPANDED_MACHINES),
  );
}
