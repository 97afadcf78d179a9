/** The action that brings back output which does not come by itself: from a schedd's spool, or from over ssh. */
import { existsSync } from "node:fs";
import path from "node:path";
import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { count, someOf } from "../../text/wording";
import { transferData } from "../../tools/condor-transfer-data";
import { isFolder } from "../../tools/disk";
import { type Action, type Evidence, prepareEach, type Step } from "../actions/action";
import { changed, unchanged } from "../actions/jobs/evidence";
import { lookUntil } from "../actions/jobs/look-until";
import { MARK } from "../actions/jobs/submission-mark";
import { tally } from "../actions/jobs/summary";
import { exactly } from "../jobs/constraint";
import { parseJobName } from "../jobs/ids";
import { inHistory, inQueue } from "../jobs/look-up";
import { chooseSchedd, listSchedds } from "../jobs/schedds";
import { toJob } from "../model/job";
import type { Access } from "../pool";
import { CARRIED, carryBack, farFolder, listOutput } from "./carry";

export interface FetchOptions {
  readonly schedd?: string;
  /** Where output from over ssh is put. A spooled job's goes to the folder that it was submitted from. */
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
}

/** The schedd keeps the job's own folder under this name while `Iwd` is its spool. */
const HOME = "SUBMIT_Iwd";
const ATTRIBUTES = [HOME, "StageOutFinish", MARK, CARRIED];

export const fetchOutput: Action<FetchOptions> = {
  noun: "job",
  tools: ["condor_q", "condor_history", "condor_transfer_data"],
  verb: () => "Fetch the output of",
  async prepare(access, names, options, signal) {
    const schedds = await listSchedds(access, signal);
    return prepareEach(names, (target) => {
      const name = parseJobName(target);
      const schedd = chooseSchedd(schedds, name.schedd ?? options.schedd).name;
      return prepareFetch(access, target, { schedd, constraint: exactly([name]) }, options, signal);
    });
  },
};

async function prepareFetch(
  access: Access,
  target: string,
  { schedd, constraint }: { readonly schedd: string; readonly constraint: string },
  { folder, env }: FetchOptions,
  signal?: AbortSignal,
): Promise<Step> {
  const named = { schedd, constraint, attributes: ATTRIBUTES };
  const found = [...(await inQueue(access, named, signal)).values()];
  const [job] = found.length > 0 ? found : (await inHistory(access, named, signal)).values();
  if (!job) throw new UserError(`The schedd ${schedd} has no such job, in its queue or recent history. Check the id.`);
  const carried = carriedTo(access, job);
  // The jobs of one submission share their folder there, and it comes back whole.
  const search = carried ? { ...named, constraint: `${MARK} == "${job.string(MARK)}"` } : named;
  const queued = carried ? [...(await inQueue(access, search, signal)).values()] : found;
  const spooled = queued.filter((ad) => ad.string(HOME) !== undefined && isDone(ad));
  const unfinished = queued.filter((ad) => !isDone(ad));
  if (!carried && job.string(HOME) === undefined) {
    throw new UserError("Its output comes back by itself, to the folder that it was submitted from.");
  }
  if (unfinished.length > 0 && (carried || spooled.length === 0)) {
    throw new UserError(
      `It has not finished: ${tally(unfinished.map((ad) => toJob(ad).state))}. Try again when it has.`,
    );
  }
  if (!carried && spooled.length === 0) throw new UserError("It has left the queue, and its spooled output is gone.");
  if (carried && !isFolder(folder)) throw new UserError(`${folder} is not a folder. Name one for the output.`);

  const finished = `(${search.constraint}) && JobStatus == 4`;
  const place = carried ? path.resolve(folder) : homesOf(spooled, access);
  const listed = async (signal?: AbortSignal) =>
    carried ? access.runner.run(listOutput(carried.host, carried.far), signal) : [];
  const isHere = (name: string) => existsSync(path.join(place, name));
  const replaced = (await listed(signal)).filter(isHere).map((name) => path.normalize(name));
  async function readBack(signal?: AbortSignal): Promise<Evidence> {
    const look = async () => [...(await inQueue(access, search, signal)).values()];
    const isKept = (ad: ClassAd) =>
      spooled.some((each) => toJob(each).id === toJob(ad).id) && !ad.number("StageOutFinish");
    const kept = (await lookUntil(look, (ads) => !ads.some(isKept), signal)).filter(isKept);
    if (kept.length > 0)
      return unchanged(`the schedd has not sent the output of ${someOf(kept.map((ad) => toJob(ad).id))}.`);
    const lost = (await listed(signal)).filter((name) => !isHere(name));
    if (lost.length > 0) return unchanged(`${place} lacks ${someOf(lost)}.`);
    return changed(`The output of ${target} is in ${place}.`);
  }

  return {
    targets: [target],
    consequences: [
      `The output of ${target} is written to ${place}, over any files of the same names.`,
      ...(replaced.length > 0 ? [`It replaces ${count(replaced.length, "file")} there: ${someOf(replaced)}.`] : []),
      ...(unfinished.length > 0 ? [`Not finished, and so left for later: ${count(unfinished.length, "job")}.`] : []),
      ...(spooled.length > 0
        ? ["A spooled job may stay in the queue for 10 days. Remove it once you have its output."]
        : []),
      ...(carried ? [`A copy stays in ${carried.far} on ${carried.host}, until you delete it.`] : []),
    ],
    calls: [
      ...(spooled.length > 0 ? [transferData(access.collector, schedd, finished)] : []),
      ...(carried ? carryBack({ ...carried, near: place, env }) : []),
    ],
    readBack: async (_targets, signal) => new Map([[target, await readBack(signal)]]),
  };
}

/** With `initialdir`, each job has its own. */
function homesOf(jobs: readonly ClassAd[], { ssh }: Access): string {
  const homes = someOf([...new Set(jobs.flatMap((job) => job.string(HOME) ?? []))]);
  return ssh === undefined ? homes : `${homes} on ${ssh}`;
}

function isDone(job: ClassAd): boolean {
  return toJob(job).state === "completed";
}

function carriedTo({ ssh }: Access, job: ClassAd): { host: string; far: string } | undefined {
  const mark = job.string(MARK) ?? "";
  // Whoever submits a job writes its ad, so the mark must not be able to name another folder.
  if (ssh === undefined || !job.boolean(CARRIED) || !/^[\da-f-]+$/.test(mark)) return undefined;
  return { host: ssh, far: farFolder(mark) };
}
