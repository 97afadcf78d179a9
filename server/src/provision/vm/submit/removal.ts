import type { Action, Step } from "../../../pools/actions/action";
import { changed, unchanged } from "../../../pools/actions/jobs/evidence";
import { type Plan, planAction } from "../../../pools/actions/plan";
import { partition } from "../../../pools/model/group";
import { chunks } from "../../../pools/chunks";
import { actOnJobs, reasonOption } from "../../../tools/condor-act-on-jobs";
import { batchOf, findQueue, ownJobs, type Queue } from "../../own-jobs";
import { dutyName, JOBS_A_COMMAND, ownAmong } from "../../tags";
import type { Fleet } from "../fleet";
import { toVmJob, VM_JOB_ATTRIBUTES } from "../launch/vm-job";
import type { VmJob } from "../model";
import { OWED_AGAIN } from "../requests/ledger";
import type { Removal } from "../sight";

const TOOL = "condor_rm";
const STATUS = { waiting: 1, running: 2, held: 5, suspended: 7 };

type Present = VmJob & { readonly state: keyof typeof STATUS };

const isPresent = (job: VmJob): job is Present => job.state !== "leaving";

/** The controller's. A job goes only if it still stands as given, and unless it has served, its request is owed another. */
export function planRemoval(
  fleet: Fleet,
  queue: Queue,
  jobs: readonly VmJob[],
  { reason, hasServed }: Pick<Removal, "reason" | "hasServed">,
  signal?: AbortSignal,
): Promise<Plan> {
  const prepare: Action<object>["prepare"] = async (_access, _ids, _options, signal) => {
    const seen = new Map(jobs.map(({ id, state }) => [id, state]));
    const still = (await readJobs(queue, signal)).ours
      .filter(isPresent)
      .filter((job) => seen.get(job.id) === job.state);
    const groups = partition(still, ({ state, request }) => `${state} ${request === undefined}`).values();
    const steps = [...groups].flatMap((alike) => {
      const [{ state, request }] = alike;
      const why = request === undefined || hasServed ? reason : `${reason} ${OWED_AGAIN}`;
      // The schedd tests and removes in one go, so a job that starts at the last moment stays.
      return removalSteps(queue, alike, why, `JobStatus == ${STATUS[state]}`);
    });
    return { steps, refusals: new Map() };
  };
  const ids = jobs.map(({ id }) => id);
  return plan(fleet, ids, prepare, signal);
}

/** An admin's. Each name is a guest's, or its VM job's id. No request is owed another guest for it. */
export function planRemoveGuests(fleet: Fleet, names: readonly string[], signal?: AbortSignal): Promise<Plan> {
  const prepare: Action<object>["prepare"] = async (_access, names, _options, signal) => {
    const queue = await findQueue(fleet, signal);
    const { ours, newer } = await readJobs(queue, signal);
    const [known, later] = [byNameAndId(ours), byNameAndId(newer)];
    const chosen = new Set<Present>();
    const refusals = new Map<string, string>();
    for (const name of names) {
      const job = known.get(name);
      if (job && isPresent(job)) chosen.add(job);
      else if (job) refusals.set(name, `VM job ${job.id} has already ended.`);
      else if (later.has(name)) refusals.set(name, "A later Poolkeeper submitted it. Remove it with that one.");
      else refusals.set(name, `It is no guest or VM job of ${dutyName(fleet.tag)}. "poolkeeper vm status" lists them.`);
    }
    const steps = removalSteps(queue, [...chosen], "poolkeeper: removed by hand", "JobStatus != 4");
    return { steps, refusals, consequences: ["While jobs wait, the controller may submit other guests."] };
  };
  return plan(fleet, names, prepare, signal);
}

function plan(fleet: Fleet, targets: readonly string[], prepare: Action<object>["prepare"], signal?: AbortSignal) {
  const action: Action<object> = { noun: "VM job", tools: ["condor_q", TOOL], verb: () => "Remove", prepare };
  return planAction(fleet.pool, { name: "vm-remove", action, options: {} }, targets, signal);
}

function removalSteps(queue: Queue, jobs: readonly Present[], reason: string, condition: string): Step[] {
  const options = reasonOption(TOOL, reason.replace(/\p{Cc}+/gu, " "));
  return chunks(jobs, JOBS_A_COMMAND).map((some) => {
    const ids = some.map(({ id }) => id);
    const selection = ["-constraint", `${ownAmong(queue.tag, ids)} && ${condition}`];
    const hasGuest = some.some(({ state }) => state === "running" || state === "suspended");
    return {
      targets: ids,
      consequences: hasGuest ? ["A guest that runs is powered down, and any job in it goes back to its queue."] : [],
      calls: [actOnJobs(TOOL, options, selection, batchOf(queue, ids))],
      async readBack(_targets, signal) {
        const now = byNameAndId((await readJobs(queue, signal)).ours.filter(isPresent));
        const evidenceOf = ({ id, name }: VmJob) =>
          now.has(id)
            ? unchanged(`VM job ${id} is ${now.get(id)?.state ?? ""}.`)
            : changed(`VM job ${id} (${name}) is removed.`);
        return new Map(some.map((job) => [job.id, evidenceOf(job)]));
      },
    };
  });
}

async function readJobs(queue: Queue, signal?: AbortSignal) {
  const { ours, newer } = await ownJobs(queue, VM_JOB_ATTRIBUTES, signal);
  return { ours: ours.map(toVmJob), newer: newer.map(toVmJob) };
}

function byNameAndId(jobs: readonly VmJob[]): Map<string, VmJob> {
  return new Map(jobs.flatMap((job) => [[job.id, job] as const, [job.name, job] as const]));
}
