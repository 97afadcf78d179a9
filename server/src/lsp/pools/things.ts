/** What a pool has right now, for a list to choose from. Each of these throws a UserError if it cannot be read. */
import { ownJobs } from "../../pools/all-jobs";
import { byId } from "../../pools/jobs/ids";
import { type Job, JOB_ATTRIBUTES, toJob } from "../../pools/model/job";
import type { Feed } from "../../pools/monitor/feed";
import type { Fleet } from "../../pools/monitor/fleet";
import type { PoolMonitor } from "../../pools/monitor/pool-monitor";
import { showBytes } from "../../text/bytes";
import { UserError } from "../../text/errors";
import type { Candidates } from "../protocol";
import { joinParts } from "./views/wording";

/** A longer list makes the editor's picker crawl. */
const MOST_IN_A_POOL = 5000;

export interface Thing {
  readonly value: string;
  readonly label: string;
  readonly description: string;
}

export interface Found {
  readonly things: readonly Thing[];
  readonly notes?: readonly string[];
}

/** One pool's failure is a note beside the others' things. */
export async function findInEachPool(
  { monitors, settingsProblem }: Fleet,
  find: (monitor: PoolMonitor) => Promise<Found>,
): Promise<Candidates> {
  if (monitors.size === 0)
    return { candidates: [], notes: [settingsProblem ?? "There is no pool. Add one with Add Pool."] };
  const offers = await Promise.all([...monitors.values()].map((monitor) => findIn(monitor, find)));
  return { candidates: offers.flatMap((offer) => offer.candidates), notes: offers.flatMap((offer) => offer.notes) };
}

async function findIn(monitor: PoolMonitor, find: (monitor: PoolMonitor) => Promise<Found>): Promise<Candidates> {
  const { name: pool, access } = monitor.pool;
  const { things, notes = [] } = await find(monitor).catch((error: unknown): Found => {
    if (error instanceof UserError) return { things: [], notes: [`Pool ${pool}: ${error.message}`] };
    throw error;
  });
  const cut = `Only ${MOST_IN_A_POOL} of the ${things.length} in ${pool} are listed. Use the sidebar for the rest.`;
  return {
    candidates: things.slice(0, MOST_IN_A_POOL).map(({ value, label, description }) => {
      return { pool, value, label: showBytes(label), description: showBytes(description), ssh: access?.ssh };
    }),
    notes: things.length > MOST_IN_A_POOL ? [...notes, cut] : notes,
  };
}

export async function fresh<Data>(feed: Feed<Data>): Promise<Data> {
  await feed.refresh();
  const { last, failure } = feed.reading;
  if (failure !== undefined || !last) throw new UserError(failure ?? "Its settings have changed. Try again.");
  return last.data;
}

/** Those jobs for which `valueOf` gives something. */
export async function findJobs(
  { pool, own }: PoolMonitor,
  valueOf: (schedd: string, job: Job) => string | undefined,
  signal: AbortSignal,
): Promise<Found> {
  const { queues, failures } = await ownJobs(own, { attributes: JOB_ATTRIBUTES }, signal);
  const things = queues.flatMap(({ schedd, ads }) =>
    ads
      .map(toJob)
      .sort(byId)
      .flatMap((job) => {
        const { id, owner, state, batchName, holdReason } = job;
        const value = valueOf(schedd, job);
        const description = joinParts(queues.length > 1 && schedd, owner, state, batchName, holdReason);
        return value === undefined ? [] : { value, label: id, description };
      }),
  );
  return { things, notes: failures.map(({ message }) => `Pool ${pool.name}: ${message}`) };
}
