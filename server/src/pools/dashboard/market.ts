import type { ClassAd } from "../../classad/ad";
import type { AdSource } from "../sources/source";
import { reachOf, type Side } from "./reach";
import { type Answer, askSchedds } from "./schedds";

export const FREE =
  '(State == "Unclaimed" || State == "Backfill") && Cpus > 0 && Draining =!= true && Offline =!= true';
/** Jobs of the scheduler, grid and local universes wait for no slot, nor does one that the job router has taken. */
export const WAITING =
  'JobStatus == 1 && JobUniverse =!= 7 && JobUniverse =!= 9 && JobUniverse =!= 12 && Managed =!= "External"';
const MOST_ROUNDS = 8;

/** What packing needs, and what HTCondor's own expressions refer to, so that a plain pool is asked only once. */
const RESOURCES = "cpus memory disk gpus requestcpus requestmemory requestdisk requestgpus filesystemdomain";
const USUAL: Record<Side, string> = {
  slots: "name collector_host_string slottype totalslotmemory start withinresourcelimits arch opsys hasfiletransfer",
  jobs: "globaljobid start withinresourcelimits",
};
const USAGE = "memoryusage residentsetsize imagesize diskusage";

export type MarketSource = Pick<AdSource, "slots" | "scheddNames" | "jobs" | "recordedAt">;

/** The free slots and the waiting jobs, with the attributes that matching them needs. */
export interface Market extends Readonly<Record<Side, readonly ClassAd[]>> {
  /** Some attribute that matters may not have been read. */
  readonly open: boolean;
  /** For `time()`. */
  readonly at: Date;
}

/**
 * Which attributes matter shows only in the answers, so a side is asked again when they refer to more. The names are
 * kept, so the next reading takes one round.
 */
export function marketReader(source: MarketSource): (signal: AbortSignal) => Promise<Answer<Market>> {
  const usual = (side: Side) => new Set(`requirements ${USUAL[side]} ${RESOURCES} ${USAGE}`.split(" "));
  const asked = { slots: usual("slots").add("diskquantum"), jobs: usual("jobs") };

  async function readSlots(signal: AbortSignal): Promise<readonly ClassAd[]> {
    const attributes = [...asked.slots];
    if (!asked.slots.has("availablegpus")) return source.slots({ constraint: FREE, attributes }, signal);
    const plain = await source.slots({ constraint: `${FREE} && (GPUs > 0) =!= true`, attributes }, signal);
    // A GPU's properties are in an attribute that is named after it, so these few ads are read whole.
    return [...plain, ...(await source.slots({ constraint: `${FREE} && GPUs > 0` }, signal))];
  }

  function readJobs(signal: AbortSignal): Promise<Answer<ClassAd[]>> {
    const selection = { constraint: WAITING, attributes: [...asked.jobs] };
    return askSchedds(source, "queue", (schedd) => source.jobs(schedd, selection, signal), signal);
  }

  function learn(side: Side, names: ReadonlySet<string>): boolean {
    const known = asked[side].size;
    for (const name of names) asked[side].add(name);
    return asked[side].size > known;
  }

  return async (signal) => {
    const at = (await source.recordedAt?.()) ?? new Date();
    let slots = await readSlots(signal);
    learn("jobs", reachOf({ slots, jobs: [] }).jobs);
    let jobs = await readJobs(signal);
    for (let round = 1; ; round++) {
      const reach = reachOf({ slots, jobs: jobs.found });
      const [moreOfSlots, moreOfJobs] = [learn("slots", reach.slots), learn("jobs", reach.jobs)];
      const more = moreOfSlots || moreOfJobs;
      if (!more || round === MOST_ROUNDS) {
        return { found: { slots, jobs: jobs.found, open: reach.open || more, at }, missing: jobs.missing };
      }
      if (moreOfSlots) slots = await readSlots(signal);
      if (moreOfJobs) jobs = await readJobs(signal);
    }
  };
}
