import { machineActions } from "../../pools/actions/offers";
import type { Machine } from "../../pools/model/machine";
import { isInUse, type Slot } from "../../pools/model/slot";
import type { PoolMonitor } from "../../pools/monitor/pool-monitor";
import { type Pool, whyReadOnly } from "../../pools/pool";
import { count } from "../../text/wording";
import { joinLines, joinParts, poolNode, readingBranch } from "./readings";
import { branchOf, type TreeNode } from "./tree";

/** With more machines than this, their slots would push the others off the screen. */
const MAX_EXPANDED_MACHINES = 3;

/** Pool, then machine, then slots. */
export function slotsView(monitor: PoolMonitor): TreeNode {
  const { reading } = monitor.machines;
  const size = reading.last?.data.size;
  const branch = readingBranch(reading, {
    items: (machines) => machines,
    toNode: (machine) => machineNode(monitor.pool, machine, (size ?? 0) <= MAX_EXPANDED_MACHINES),
    whenEmpty: "The collector lists no slot.",
  });
  return poolNode(monitor, reading, branch, size === undefined ? undefined : count(size, "machine"));
}

export function describeMachine({ draining, cpus, cpusInUse }: Machine): string {
  return joinParts(draining && "draining", `${cpusInUse} of ${count(cpus, "core")} in use`);
}

function machineNode(pool: Pool, machine: Machine, expanded: boolean): TreeNode {
  const { name, draining, drainReason, cpusInUse, slots } = machine;
  return {
    kind: "machine",
    status: draining ? "draining" : cpusInUse > 0 ? "busy" : "idle",
    label: name,
    description: describeMachine(machine),
    tooltip: joinLines(name, count(slots.size, "slot"), drainReason && `Draining: ${drainReason}`),
    target: { pool: pool.name, name },
    actions: whyReadOnly(pool) === undefined ? machineActions(machine) : [],
    branch: branchOf(slots, slotNode),
    expanded,
  };
}

function slotNode(slot: Slot, shortName: string): TreeNode {
  const { name, type, state, activity, cpus, memoryMiB, user, jobId, draining } = slot;
  const resources = `${count(cpus, "core")}, ${memoryMiB} MiB${type === "Partitionable" ? " left" : ""}`;
  return {
    kind: "slot",
    status: draining ? "draining" : isInUse(slot) ? "busy" : "idle",
    label: shortName,
    description: joinParts(`${state}/${activity}`, user, resources),
    tooltip: joinLines(name, `${type} slot`, resources, jobId && `Job ${jobId}`, user && `User ${user}`),
  };
}
