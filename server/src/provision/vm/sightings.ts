/** Records in VM jobs that their guests were seen. So a collector that forgets them costs none, and their history tells. */
import type { Action } from "../../pools/actions/action";
import { changed, unchanged } from "../../pools/actions/jobs/evidence";
import { type Plan, planAction } from "../../pools/actions/plan";
import { inQueue } from "../../pools/jobs/look-up";
import { editJobs } from "../../tools/condor-act-on-jobs";
import { batchOf, type Queue } from "../own-jobs";
import { ownAmong } from "../tags";
import type { Fleet } from "./fleet";
import { MARKS, STARTED } from "./fleet-job";
import type { FleetJob } from "./sight";

const TOOL = "condor_qedit";

export function planSighting(
  { pool }: Fleet,
  { access, schedd, tag }: Queue,
  jobs: readonly FleetJob[],
  seen: keyof typeof MARKS,
  signal?: AbortSignal,
): Promise<Plan> {
  const ids = jobs.map(({ id }) => id);
  const mark = MARKS[seen];
  const by = Math.max(...jobs.map(({ startedAt = 0 }) => startedAt));
  const constraint = ownAmong(tag, ids);
  const batch = batchOf({ access, schedd }, ids);
  const readBack = async (_targets: readonly string[], signal?: AbortSignal) => {
    const lacking = `${constraint} && ${STARTED} <= ${by} && ${mark} =!= ${by}`;
    const unmarked = await inQueue(access, { schedd: schedd.name, constraint: lacking, attributes: [] }, signal);
    return new Map(
      ids.map((id) => [id, unmarked.has(id) ? unchanged(`${id} lacks ${mark}.`) : changed("It is recorded.")]),
    );
  };
  const consequences = [`Each job gets the attribute ${mark}, and runs on.`];
  const step = { targets: ids, consequences, calls: [editJobs(constraint, mark, String(by), batch)], readBack };
  const action: Action<object> = {
    noun: "VM job",
    tools: ["condor_q", TOOL],
    verb: () => "Record what was seen of",
    prepare: () => Promise.resolve({ steps: [step], refusals: new Map() }),
  };
  return planAction(pool, { name: "vm-record", action, options: {} }, ids, signal);
}
