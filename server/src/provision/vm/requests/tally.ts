/** Moves ended guests from the queue into their request's record. */
import type { Step } from "../../../pools/actions/action";
import { changed, unchanged } from "../../../pools/actions/jobs/evidence";
import { count } from "../../../text/wording";
import { editJobs } from "../../../tools/condor-act-on-jobs";
import { batchOf, type Queue } from "../../own-jobs";
import { ownAmong } from "../../tags";
import { type Account, type Ledger, readLedger } from "./ledger";
import { requestTag, SPENT } from "./record";

/**
 * One edit does both, so a kill cannot come between. It writes the total, and only ever a higher one, so the edit of a
 * killed controller does no harm however late it arrives.
 */
export function tallyStep(queue: Queue, { id, record, tally: { ids, total }, count: asked }: Account): Step {
  const lower = `${ownAmong(requestTag(queue.tag), [record])} && ${SPENT} < ${total}`;
  const target = `request ${id}`;
  const result = `Of ${target}, ${total} of ${count(asked, "guest")} have ended.`;
  return letGo(queue, { target, ids, also: lower, value: total, result });
}

export function orphanStep(queue: Queue, ids: readonly string[]): Step {
  const result = `${count(ids.length, "ended VM job")} whose request is gone may leave the queue.`;
  return letGo(queue, { target: "cancelled requests", ids, also: "false", value: 0, result });
}

interface Edit {
  readonly target: string;
  readonly ids: readonly string[];
  /** A constraint for what else gets the value. */
  readonly also: string;
  readonly value: number;
  readonly result: string;
}

function letGo(queue: Queue, { target, ids, also, value, result }: Edit): Step {
  const constraint = `${ownAmong(queue.tag, ids)} && isUndefined(${SPENT}) || ${also}`;
  const batch = { ...batchOf(queue, []), targets: new Map([[target, target]]) };
  return {
    targets: [target],
    consequences: [`${count(ids.length, "ended VM job")} may then leave the queue.`],
    calls: [editJobs(constraint, SPENT, String(value), batch)],
    async readBack(_targets, signal) {
      const kept = keptIn(await readLedger(queue, signal));
      const left = ids.filter((id) => kept.has(id)).length;
      return new Map([[target, left === 0 ? changed(result) : unchanged(`${count(left, "job")} went uncounted.`)]]);
    },
  };
}

function keptIn({ accounts, orphans }: Ledger): Set<string> {
  return new Set([...orphans, ...accounts.flatMap(({ tally }) => tally.ids)]);
}
