/** Which jobs are meant when the user asks why a start is slow. */
import { unparseValue } from "../../classad/unparse";
import { checkExpression } from "../../pools/filter";
import type { Job } from "../../pools/model/job";
import type { Remark, Starts } from "../protocol";

/** No constraint that is worth asking is only a number. */
const JOB_NAME = /^(\S+#)?\d+(\.\d+)?$/;

export function startsOfOwner(schedd: string, owner: string): Starts {
  return { schedd, constraint: ownedBy(owner) };
}

/** By what its jobs share and not by their ids, so that those that have left the queue count too. */
export function startsOfBatch(schedd: string, { owner, batchName, cluster }: Job): Starts {
  if (batchName === undefined) return { schedd, constraint: `ClusterId == ${cluster}` };
  return { schedd, constraint: `${ownedBy(owner)} && JobBatchName =?= ${unparseValue(batchName)}` };
}

export function readStarts(typed: string): { starts: Starts; remark: Remark } {
  const text = typed.trim();
  if (JOB_NAME.test(text)) {
    return { starts: { job: text }, remark: { severity: "information", message: `Looks at job ${text}.` } };
  }
  const message = "Looks at the jobs in the queues and the recent history for which this is true.";
  const remark: Remark | undefined =
    text === "" ? { severity: "error", message: "Give a job's id, or a constraint." } : checkExpression(text, "job");
  return { starts: { constraint: text }, remark: remark ?? { severity: "information", message } };
}

function ownedBy(owner: string): string {
  return `Owner =?= ${unparseValue(owner)}`;
}
