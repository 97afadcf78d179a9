import { machineActions, machineTarget } from "../../../pools/actions/offers";
import { daemonTarget } from "../../../pools/actions/targets";
import { indexBy } from "../../../pools/model/group";
import type { Machine } from "../../../pools/model/machine";
import { isInUse, type Slot } from "../../../pools/model/slot";
import { useOf } from "../../../pools/model/use";
import { describeFree, describeMemory, describeUse } from "../../../pools/model/wording";
import { count, someOf } from "../../../text/wording";
import { documentUri } from "../documents";
import { mapBranch, type TreeNode } from "./branch";
import { joinLines, joinParts } from "./wording";

export function describeMachine({ draining, slots, vmOffline }: Machine): string {
  const use = useOf(slots);
  const users = [...new Set(slots.flatMap(({ user }) => user?.split("@", 1) ?? []))].sort();
  return joinParts(
    vmOffline !== undefined && "out of VM service",
    draining ? `draining · ${describeUse(use)}` : `free: ${describeFree(use)}`,
    someOf(users, 3),
  );
}

/** Its figures are those of the whole machine, whichever slots are shown, since that is what an action hits. */
export function machineNode(pool: string, machine: Machine, shown: readonly Slot[], expanded: boolean): TreeNode {
  const { name, draining, drainReason, slots, vmOffline } = machine;
  const lasting = slots.find(({ type }) => type !== "Dynamic") ?? slots[0];
  return {
    kind: "machine",
    status: draining ? "draining" : vmOffline !== undefined ? "warning" : slots.some(isInUse) ? "busy" : "idle",
    label: name,
    description: describeMachine(machine),
    tooltip: joinLines(
      name,
      count(slots.length, "slot"),
      drainReason && `Draining: ${drainReason}`,
      vmOffline && `Out of VM service: ${vmOffline}`,
    ),
    ...(vmOffline !== undefined && { commands: ["returnHost"], target: name }),
    actions: machineActions(machine),
    targets: (action) => [machineTarget(action, name)],
    documents: {
      ad: slotAdUri(pool, lasting.name),
      log: documentUri(pool, `startd ${name}.log`, { log: daemonTarget("startd", name) }),
    },
    branch: () =>
      mapBranch(
        indexBy(shown, (slot) => slot.name.split("@", 1).join("")),
        (slot, label) => slotNode(pool, slot, label),
      ),
    expanded,
  };
}

function slotNode(pool: string, slot: Slot, label: string): TreeNode {
  const { name, type, state, activity, cpus, memoryMiB, gpus, user, jobId, draining, broken } = slot;
  const size = [count(cpus, "core"), describeMemory(memoryMiB), ...(gpus > 0 ? [count(gpus, "GPU")] : [])].join(", ");
  const resources = type === "Partitionable" ? `${size} left` : size;
  const log = { log: daemonTarget("starter", name) };
  return {
    kind: "slot",
    status: broken !== undefined ? "warning" : draining ? "draining" : isInUse(slot) ? "busy" : "idle",
    label,
    description: joinParts(`${state}/${activity}`, user, resources),
    tooltip: joinLines(
      name,
      `${type} slot`,
      resources,
      jobId && `Job ${jobId}`,
      user && `User ${user}`,
      broken && `Broken: ${broken}`,
    ),
    documents: {
      ad: slotAdUri(pool, name),
      log: type === "Partitionable" ? undefined : documentUri(pool, `starter ${name}.log`, log),
    },
  };
}

export function slotAdUri(pool: string, name: string): string {
  return documentUri(pool, `${name}.ad`, { ad: { of: "slot", name } });
}
