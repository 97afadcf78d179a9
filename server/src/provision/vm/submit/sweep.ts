/** Deletes the seeds of jobs that are gone, or that a killed command never submitted. */
import type { ClassAd } from "../../../classad/ad";
import type { Step, StepCall } from "../../../pools/actions/action";
import { changed, unchanged } from "../../../pools/actions/jobs/evidence";
import { GUEST_NAME } from "../../../recipes/vm/names";
import { decodeUtf8 } from "../../../text/bytes";
import { count } from "../../../text/wording";
import type { ToolCall } from "../../../tools/call";
import { scheddJobs } from "../../../tools/condor-q";
import { onHost } from "../../../tools/host-files";
import { ownJobs, type Queue } from "../../own-jobs";
import { hasEnded } from "../requests/ledger";
import { seedFolder, seedName } from "./folder";

/** A younger seed may be of a batch that is being submitted. */
const GRACE_MINUTES = 15;
const ENTER = 'test -d "$1" || exit 0; cd "$1"';

const seedOf = (job: ClassAd) => seedName(job.string(GUEST_NAME) ?? "");
/** An ad can be edited, and anything can be put in a folder. */
const isSeed = (name: string) => /^[\w-]+\.iso$/.test(name);

/** Their file names. */
export async function findSpentSeeds(queue: Queue, folder: string, signal?: AbortSignal): Promise<string[]> {
  const seeds = await queue.access.runner.run(oldSeeds(queue.schedd.host, folder), signal);
  if (seeds.length === 0) return [];
  const { ours, newer } = await ownJobs(queue, [GUEST_NAME], signal);
  const needing = [...ours, ...newer].filter((ad) => !hasEnded(ad));
  const needed = new Set(needing.map(seedOf));
  return seeds.filter((name) => !needed.has(name));
}

export function sweepStep({ access, schedd }: Queue, folder: string, seeds: readonly string[]): Step {
  const target = count(seeds.length, "spent seed");
  return {
    targets: [target],
    consequences: [],
    calls: [deleteSeeds(schedd.host, folder, seeds)],
    async readBack(_targets, signal) {
      const present = new Set(await access.runner.run(oldSeeds(schedd.host, folder), signal));
      const left = seeds.filter((name) => present.has(name)).length;
      const evidence = left === 0 ? changed(`Deleted ${target}.`) : unchanged(`${count(left, "seed")} stayed.`);
      return new Map([[target, evidence]]);
    },
  };
}

/** For those of the jobs that have ended by the time these calls run, and are still in the queue. */
export function deleteSeedsOf({ access, schedd }: Queue, folder: string, constraint: string): StepCall[] {
  const query = scheddJobs(access.collector, schedd.name, { constraint, attributes: ["JobStatus", GUEST_NAME] });
  const seeds: string[] = [];
  const parse = (output: Uint8Array) => void seeds.push(...query.parse(output).filter(hasEnded).map(seedOf));
  return [{ ...query, parse, parseFailure: undefined }, deleteSeeds(schedd.host, folder, seeds)];
}

/** The names go by standard input, since there may be thousands. */
export function deleteSeeds(host: string, folder: string, seeds: readonly string[]): StepCall {
  const what = `delete spent seeds from ${seedFolder(folder)}`;
  return {
    ...onHost(host, what, `${ENTER} && xargs rm -f --`, [seedFolder(folder)]),
    lateInput: () => Buffer.from(seeds.filter(isSeed).join("\n")),
  };
}

/** By that host's own clock. */
function oldSeeds(host: string, folder: string): ToolCall<string[]> {
  const script = `${ENTER} && find . -type f -mmin +${GRACE_MINUTES}`;
  return {
    ...onHost(host, `list ${seedFolder(folder)}`, script, [seedFolder(folder)]),
    effect: "reads",
    parse: (output) => decodeUtf8(output).replace(/^\.\//gm, "").split("\n").filter(isSeed),
  };
}
