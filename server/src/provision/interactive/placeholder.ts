/** A placeholder is a sleeping job that holds a slot, until `poolkeeper now` gives the slot to another job. */
import type { ClassAd } from "../../classad/ad";
import { unparseValue } from "../../classad/unparse";
import { isOnMachine } from "../../pools/jobs/states";
import { toJob } from "../../pools/model/job";
import type { Tag } from "../duty";
import { ownedBy, tagLines } from "../tags";
import type { Placeholder, State } from "./model";
import { isTaken, isUsed, NOT_TAKEN, TAKEN_ATTRIBUTES, TAKEN_BY, WAS_USED } from "./taken";

/** It leaves the queue then by itself. The controller keeps putting that off. */
export const UNTIL = "PoolkeeperUntil";
/** The account that submitted it, where that is not its owner. */
const KEEPER = "PoolkeeperKeeper";
/** Which of the settings' sizes it is. Its requests do not tell, since a schedd may transform them. */
const SHAPE = "PoolkeeperShape";

/** It orders only one user's jobs. Without it, a placeholder would wait for its owner's whole batch. */
const PRIORITY = 1_000_000;

/** condor_now hands over no static slot. A job is matched with the parent, and judged again on the slot cut from it. */
const CAN_BE_HANDED_OVER = "(TARGET.PartitionableSlot =?= true || TARGET.DynamicSlot =?= true)";

export interface Size {
  readonly cores: number;
  readonly memoryMiB: number;
  readonly diskMiB: number;
  readonly gpus: number;
}

export interface PlaceholderOrder {
  readonly tag: Tag;
  /** If it is another than the tag's account, who must then be a queue super user. */
  readonly owner?: string;
  readonly size: Size;
  readonly shape?: string;
  readonly count: number;
  readonly requirements?: string;
  /** ClassAd expressions, by name. */
  readonly attributes?: Readonly<Record<string, string>>;
  /** It leaves the queue then by itself, in seconds since 1970. */
  readonly until: number;
}

export function placeholderText(order: PlaceholderOrder): string {
  const { tag, owner = tag.account, size, shape, count, requirements, until } = order;
  const attributes = {
    ...order.attributes,
    ...(owner !== tag.account && { Owner: unparseValue(owner), [KEEPER]: unparseValue(tag.account) }),
    ...(shape !== undefined && { [SHAPE]: unparseValue(shape) }),
    [UNTIL]: String(until),
  };
  return [
    "executable = /bin/sleep",
    "arguments = infinity",
    "transfer_executable = false",
    "should_transfer_files = yes",
    "notification = never",
    `priority = ${PRIORITY}`,
    `batch_name = poolkeeper-${tag.kind}-${tag.name}`,
    `request_cpus = ${size.cores}`,
    `request_memory = ${size.memoryMiB} MB`,
    `request_disk = ${size.diskMiB} MB`,
    ...(size.gpus > 0 ? [`request_gpus = ${size.gpus}`] : []),
    `requirements = ${CAN_BE_HANDED_OVER}${requirements === undefined ? "" : ` && (${requirements})`}`,
    // It never finishes, so a drain would wait out its retirement, and a peaceful restart would wait for ever.
    "max_job_retirement_time = 0",
    `periodic_remove = (time() > ${UNTIL} && ${NOT_TAKEN}) || (${WAS_USED})`,
    ...Object.entries(attributes).map(([name, value]) => `MY.${name} = ${value}`),
    ...tagLines(tag),
    `queue ${count}\n`,
  ].join("\n");
}

/** A constraint for the tag's placeholders of these owners. A user's own controller may use the same name. */
export function keptFor(tag: Tag, owners: readonly string[]): string {
  return `${ownedBy(tag, owners)} && (${KEEPER} ?: Owner) =?= ${unparseValue(tag.account)}`;
}

export const PLACEHOLDER_ATTRIBUTES = [
  ...["Owner", "RequestCpus", "RequestMemory", "RequestDisk", "RequestGPUs", "RemoteHost", "HoldReason"],
  ...["HoldReasonCode", "EnteredCurrentStatus", "RemoteWallClockTime", "JobStartDate", "LastRejMatchReason"],
  ...[SHAPE, UNTIL, ...TAKEN_ATTRIBUTES],
];

/** Of the queue or the history. */
export function toPlaceholder(ad: ClassAd, now: number): Placeholder {
  const { id, owner, slot, holdReason } = toJob(ad);
  const amount = (name: string) => ad.number(name) ?? 0;
  const size = { cores: amount("RequestCpus"), memoryMiB: amount("RequestMemory"), gpus: amount("RequestGPUs") };
  const since = amount("EnteredCurrentStatus");
  // The schedd adds a run to the total when it ends.
  const thisRun = isOnMachine(ad) ? Math.max(0, now - (ad.number("JobCurrentStartDate") ?? since)) : 0;
  return {
    ...{ id, owner, shape: ad.string(SHAPE) ?? "", size: { ...size, diskMiB: amount("RequestDisk") / 1024 } },
    ...{ state: stateOf(ad), since, until: amount(UNTIL), slot, holdReason },
    takenBy: ad.string(TAKEN_BY),
    rejection: ad.string("LastRejMatchReason")?.trim(),
    firstStart: ad.number("JobStartDate"),
    secondsRun: amount("RemoteWallClockTime") + thisRun,
  };
}

function stateOf(ad: ClassAd): State {
  const { state } = toJob(ad);
  if (state === "removed" || state === "completed") return "leaving";
  if (isTaken(ad)) return "taken";
  if (isUsed(ad)) return "used";
  if (state === "held") return "held";
  return state === "running" ? "ready" : "waiting";
}
