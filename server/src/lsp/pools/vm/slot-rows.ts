import { describeMemory } from "../../../pools/model/wording";
import type { GuestSlot, Payload, Room } from "../../../provision/vm/sight";
import { count } from "../../../text/wording";
import { folded } from "../duties/duty-rows";
import { listBranch, single, type TreeNode } from "../views/branch";
import { jobDocuments } from "../views/job-rows";
import { slotAdUri } from "../views/machine-rows";
import { joinLines, joinParts } from "../views/wording";

export interface Pools {
  /** Of the VM jobs and their hosts. */
  readonly pool: string;
  /** Of the guests' slots. */
  readonly vmPool: string;
}

/** With the schedd of the VM jobs, if that is known. */
type Known = Pools & { readonly schedd: string | undefined };

export function describeRoom({ cores, memoryMiB }: Room): string {
  return `${count(cores, "core")}, ${describeMemory(memoryMiB)}`;
}

/** A user's schedd may be of any pool that flocks. The VM pool's collector knows them all, while they have work there. */
export function usersJobDocuments(known: Known, schedd: string, id: string) {
  return jobDocuments({ pool: schedd === known.schedd ? known.pool : known.vmPool, schedd }, { id });
}

export function slotsNode(known: Known, label: string, slots: readonly GuestSlot[]): TreeNode {
  const branch = () =>
    listBranch(
      slots,
      ({ name }) => name,
      (slot) => slotNode(known, slot),
    );
  return folded({ kind: "group", status: "ok", label, description: count(slots.length, "slot"), branch }, slots.length);
}

export function slotNode(known: Known, slot: GuestSlot, label = slot.name): TreeNode {
  const { name, type, state, activity, payload } = slot;
  return {
    kind: "slot",
    status: payload ? "busy" : "idle",
    label,
    description: joinParts(`${state}/${activity}`, `${describeRoom(slot)}${type === "Partitionable" ? " left" : ""}`),
    tooltip: joinLines(name, `${type} slot in pool ${known.vmPool}`),
    documents: { ad: slotAdUri(known.vmPool, name) },
    ...(payload && { branch: () => single(payloadNode(known, payload)), expanded: true }),
  };
}

function payloadNode(known: Known, { id, schedd, user }: Payload): TreeNode {
  return {
    kind: "job",
    status: "busy",
    label: id,
    description: joinParts("payload", user),
    tooltip: joinLines(`Job ${id}`, user && `Of ${user}`, schedd && `At ${schedd}`),
    documents: schedd === undefined ? undefined : usersJobDocuments(known, schedd, id),
  };
}
