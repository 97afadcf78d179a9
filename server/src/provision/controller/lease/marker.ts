/** The job that carries a duty's lease. One serves every holder in turn, and it leaves a day after the last. */
import { randomBytes } from "node:crypto";
import type { ClassAd } from "../../../classad/ad";
import { unparseValue } from "../../../classad/unparse";
import { messageOf } from "../../../pools/errors";
import { idOf, printId } from "../../../pools/jobs/ids";
import { UserError } from "../../../text/errors";
import { actOnJobs, editJobs } from "../../../tools/condor-act-on-jobs";
import type { Tag } from "../../duty";
import { fromString, toLiteral } from "../../encoding";
import { batchOf, ownJobs, type Queue } from "../../own-jobs";
import { recordTag, recordText, standingRecords } from "../../record-job";
import { orFail, submitOwn } from "../../submit-own";
import { isNewer, ownedBy } from "../../tags";
import { abridged, type Report, reportSchema } from "../report";
import { type Holder, holderSchema } from "./holder";

const HOLDER = "PoolkeeperHolder";
const UNTIL = "PoolkeeperLeaseUntil";
const BUSY_UNTIL = "PoolkeeperBusyUntil";
const DECISION = "PoolkeeperDecision";
const STAMP = "PoolkeeperStamp";
const KEPT_SECONDS = 24 * 60 * 60;

/** Times are on the schedd's clock, so the hosts' clocks need not agree. */
export interface Terms {
  readonly holder: Holder | undefined;
  readonly until: number;
  /** Until then a command of the holder's may be on its way, even if the holder is dead. */
  readonly busyUntil: number;
  readonly report?: Report;
}

export interface Marker extends Terms {
  readonly id: string;
  /** Changed by every write. */
  readonly stamp: string;
  readonly now: number;
  readonly newer: boolean;
}

const leaseTag = (tag: Tag): Tag => recordTag("lease", tag);

/** The first is the one that counts. There are more only where two copies started at once. */
export async function readMarkers(queue: Queue, signal?: AbortSignal): Promise<Marker[]> {
  const attributes = [HOLDER, UNTIL, BUSY_UNTIL, DECISION, STAMP, "ServerTime"];
  const { ours, newer } = await ownJobs({ ...queue, tag: leaseTag(queue.tag) }, attributes, signal);
  return standingRecords([...ours, ...newer]).map(toMarker);
}

function toMarker(ad: ClassAd): Marker {
  return {
    id: printId(idOf(ad)),
    stamp: ad.string(STAMP) ?? "",
    now: ad.number("ServerTime") ?? Math.floor(Date.now() / 1000),
    newer: isNewer(ad),
    holder: fromString(ad.string(HOLDER), holderSchema),
    until: ad.number(UNTIL) ?? 0,
    busyUntil: ad.number(BUSY_UNTIL) ?? 0,
    report: fromString(ad.string(DECISION), reportSchema),
  };
}

/** One that nobody holds. */
export async function createMarker(queue: Queue, signal?: AbortSignal): Promise<void> {
  const keptWhile = `time() < max({QDate, ${UNTIL}}) + ${KEPT_SECONDS}`;
  const text = recordText(leaseTag(queue.tag), keptWhile, { [UNTIL]: "0", [STAMP]: '"new"' });
  const { calls } = await submitOwn(queue, { target: "lease", text }, signal);
  for (const call of calls) {
    await queue.access.runner.run(orFail(call), signal).catch((error: unknown) => {
      throw new UserError(`The job that holds the controller's lease was not submitted. ${messageOf(error)}`);
    });
  }
}

/**
 * Compare and swap: the schedd edits in one transaction, and only if nobody has written since the marker was read.
 * Gives why it was refused, if it was.
 */
export async function swapTerms(queue: Queue, marker: Marker, terms: Terms, signal?: AbortSignal) {
  const [cluster = "", proc = ""] = marker.id.split(".");
  const unchanged = `${STAMP} =?= ${unparseValue(marker.stamp)}`;
  const constraint = `ClusterId == ${cluster} && ProcId == ${proc} && ${ownedBy(leaseTag(queue.tag))} && ${unchanged}`;
  const call = editJobs(constraint, UNTIL, String(terms.until), batchOf(queue, [marker.id]));
  const more = [
    [BUSY_UNTIL, String(terms.busyUntil)],
    [HOLDER, terms.holder ? toLiteral(terms.holder) : '""'],
    terms.report ? [DECISION, toLiteral(abridged(terms.report))] : [],
    // The constraint is tried anew for each attribute, in the order of their names. So this name must sort last.
    [STAMP, `"${randomBytes(8).toString("hex")}"`],
  ];
  return (await queue.access.runner.run({ ...call, args: [...call.args, ...more.flat()] }, signal)).get(marker.id);
}

export async function removeMarkers(queue: Queue, markers: readonly Marker[], signal?: AbortSignal): Promise<void> {
  const batch = batchOf(
    queue,
    markers.map(({ id }) => id),
  );
  await queue.access.runner.run(actOnJobs("condor_rm", [], [...batch.targets.keys()], batch), signal);
}
