/** Deletes the seeds of jobs that are gone, or that a killed command never submitted. */
import type { Step } from "../../../pools/actions/action";
import { changed, unchanged } from "../../../pools/actions/jobs/evidence";
import { GUEST_NAME } from "../../../recipes/vm/names";
import { decodeUtf8 } from "../../../text/bytes";
import { count } from "../../../text/wording";
import type { ToolCall } from "../../../tools/call";
import { onHost } from "../../../tools/host-files";
import { ownJobs, type Queue } from "../../own-jobs";
import { seedFolder, seedName } from "./folder";

/** A younger seed may be of a batch that is being submitted. */
const GRACE_MINUTES = 15;

/** Their file names. */
export async function findSpentSeeds(queue: Queue, folder: string, signal?: AbortSignal): Promise<string[]> {
  const seeds = await queue.access.runner.run(oldSeeds(queue.schedd.host, folder), signal);
  if (seeds.length === 0) return [];
  const { ours, newer } = await ownJobs(queue, [GUEST_NAME], signal);
  const needing = [...ours, ...newer].filter((ad) => ![3, 4].includes(ad.number("JobStatus") ?? 0));
  const needed = new Set(needing.map((ad) => seedName(ad.string(GUEST_NAME) ?? "")));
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

/** The names go by standard input, since there may be thousands. */
export function deleteSeeds(host: string, folder: string, seeds: readonly string[]): ToolCall<void> {
  const what = `delete ${count(seeds.length, "spent seed")} from ${seedFolder(folder)}`;
  const call = onHost(host, what, 'cd "$1" && xargs rm -f --', [seedFolder(folder)]);
  return { ...call, input: Buffer.from(seeds.map((name) => `${name}\n`).join("")) };
}

/** By that host's own clock. */
function oldSeeds(host: string, folder: string): ToolCall<string[]> {
  const script = `test -d "$1" || exit 0; cd "$1" && find . -type f -mmin +${GRACE_MINUTES}`;
  return {
    ...onHost(host, `list ${seedFolder(folder)}`, script, [seedFolder(folder)]),
    effect: "reads",
    parse: (output) => [...decodeUtf8(output).matchAll(/^\.\/([\w-]+\.iso)$/gm)].map(([, name = ""]) => name),
  };
}
