import { unparseValue } from "../../../classad/unparse";
import { type Action, prepareEach, type Step } from "../../../pools/actions/action";
import { changed, unchanged } from "../../../pools/actions/jobs/evidence";
import { type Plan, planAction } from "../../../pools/actions/plan";
import { inQueue } from "../../../pools/jobs/look-up";
import { GUEST_REQUEST } from "../../../recipes/vm/names";
import { UserError } from "../../../text/errors";
import { count } from "../../../text/wording";
import type { ToolCall } from "../../../tools/call";
import { actOnJobs, editJobs, reasonOption } from "../../../tools/condor-act-on-jobs";
import { batchOf, findQueue, type Queue } from "../../own-jobs";
import { dutyName, ownAmong, ownedBy } from "../../tags";
import type { Fleet } from "../fleet";
import { findFolder } from "../submit/folder";
import { deleteSeedsOf } from "../submit/sweep";
import { type Ledger, readLedger } from "./ledger";
import { requestTag, SPENT } from "./record";

const NOT_STARTED = "(JobStatus == 1 || JobStatus == 5)";

/** No more of their guests are submitted, and those that wait are removed. Those that run go on. */
export function planCancel(fleet: Fleet, ids: readonly string[], signal?: AbortSignal): Promise<Plan> {
  const action: Action<object> = {
    noun: "request",
    tools: ["condor_q", "condor_qedit", "condor_rm"],
    verb: () => "Cancel request",
    async prepare(_access, ids, _options, signal) {
      const queue = await findQueue(fleet, signal);
      const ledger = await readLedger(queue, signal);
      const folder = await findFolder(queue.access, fleet.tag.name, signal);
      return prepareEach(ids, (id) => Promise.resolve(cancelStep(queue, ledger, folder, id)));
    },
  };
  return planAction(fleet.pool, { name: "vm-cancel", action, options: {} }, ids, signal);
}

function cancelStep(queue: Queue, { accounts, unreadable, unrecorded }: Ledger, folder: string, id: string): Step {
  const request = [...accounts, ...unreadable].find((each) => each.id === id);
  if (!request && !unrecorded.includes(id)) {
    throw new UserError(`It is no unfinished request of ${dutyName(queue.tag)}. "poolkeeper vm requests" lists them.`);
  }
  if (request && "newer" in request && request.newer)
    throw new UserError("A later Poolkeeper made it. Cancel it with that one.");
  const record = request ? ownAmong(requestTag(queue.tag), [request.record]) : "false";
  const guests = `${ownedBy(queue.tag)} && ${GUEST_REQUEST} =?= ${unparseValue(id)}`;
  const unwanted = `${record} || ${guests} && ${NOT_STARTED}`;
  const batch = { ...batchOf(queue, []), targets: new Map([[request?.record ?? id, id]]) };
  const reason = reasonOption("condor_rm", `Request ${id} was cancelled`);
  const removal = actOnJobs("condor_rm", reason, ["-constraint", unwanted], batch);
  return {
    targets: [id],
    consequences: [
      ...(request && "owed" in request ? [`Of ${id}, ${count(request.owed, "guest")} will never be submitted.`] : []),
      'VM jobs that wait are removed. Guests that run go on until they are idle, or until "poolkeeper vm remove".',
    ],
    calls: [
      request ? removal : evenIfNone(removal),
      ...deleteSeedsOf(queue, folder, guests),
      evenIfNone(editJobs(guests, SPENT, "0", batch)),
    ],
    async readBack(_targets, signal) {
      const search = { schedd: queue.schedd.name, constraint: `(${unwanted}) && JobStatus != 3`, attributes: [] };
      const left = (await inQueue(queue.access, search, signal)).size;
      const evidence = left === 0 ? changed(`Request ${id} is cancelled.`) : unchanged(`${count(left, "job")} stayed.`);
      return new Map([[id, evidence]]);
    },
  };
}

/** The tools fail where no job matches. Reading back shows a removal that failed, and the controller lets orphans go. */
function evenIfNone(call: ToolCall<unknown>): ToolCall<Map<string, string>> {
  return { ...call, parse: () => new Map(), parseFailure: () => new Map() };
}
