/** How a request, and each of its guests, is written into the queue. */
import { randomBytes } from "node:crypto";
import type { ClassAd } from "../../../classad/ad";
import { unparseValue } from "../../../classad/unparse";
import { type Vm, vmSchema } from "../../../pools/settings/vm";
import { GUEST_REQUEST } from "../../../recipes/vm/names";
import type { Tag } from "../../duty";
import { fromString, toLiteral } from "../../encoding";
import { recordTag, recordText } from "../../record-job";
import { isNewer } from "../../tags";
import type { GuestRequest } from "../model";

/**
 * In a record: how many of its guests have ended. In a VM job, any value means that the record no longer needs it.
 * They share the name so that one edit, which is one transaction, can count jobs and let them go.
 */
export const SPENT = "PoolkeeperSpent";
const COUNT = "PoolkeeperCount";
const VM = "PoolkeeperVm";

export const RECORD_ATTRIBUTES = [GUEST_REQUEST, SPENT, COUNT, VM];

export const requestTag = (fleet: Tag): Tag => recordTag("request", fleet);

export function newRequest(vm: Vm, count: number): GuestRequest {
  return { id: `r${randomBytes(4).toString("hex")}`, vm, count, owed: count };
}

/** The schedd drops it by itself once every guest has ended. */
export function requestText(fleet: Tag, { id, vm, count }: GuestRequest): string {
  const attributes = { [GUEST_REQUEST]: unparseValue(id), [COUNT]: String(count), [SPENT]: "0", [VM]: toLiteral(vm) };
  return recordText(requestTag(fleet), `${SPENT} < ${COUNT}`, attributes);
}

/** For the submit file of its VM jobs. Each stays in the queue until it is counted, so no history is needed. */
export const KEPT_UNTIL_COUNTED = `leave_in_queue = isUndefined(${SPENT})`;

/** Undefined if a later Poolkeeper wrote it, or an edit damaged it. */
export function readRecord(ad: ClassAd) {
  const [id, count, spent] = [ad.string(GUEST_REQUEST), ad.number(COUNT), ad.number(SPENT)];
  const vm = fromString(ad.string(VM), vmSchema);
  if (isNewer(ad) || id === undefined || count === undefined || spent === undefined || !vm) return undefined;
  return { id, vm, count, spent };
}
