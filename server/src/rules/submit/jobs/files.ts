/** Where the files that a job names are, taking it that `condor_submit` runs in the submit file's folder. */
import path from "node:path";
import { hasUnknown } from "../../../macro/unknown";
import type { Job } from "../job";
import type { Line, Subject } from "../subject";
import { isUrl } from "../values/items";
import { hasStrayText } from "../values/stray";

/** For these, `executable` is only a label. */
const CLOUDS = /^(?:ec2|gce|azure)\b/;

/** Nothing, for a name that is not known yet, is not of a local file, or has a finding of its own. */
export function locate(line: Line, folder: string): string | undefined {
  const { text } = line.value;
  if (hasUnknown(text) || isUrl(text) || /\$\$|[*?]|^\/dev\/null$|^NUL$/.test(text) || hasStrayText(line))
    return undefined;
  return path.resolve(folder, text);
}

export function submitFolder({ description }: Subject): string {
  return path.dirname(description.source.path);
}

/** Whether the command is left at its default, or is surely true. */
export function isOn(job: Job, name: string): boolean {
  return !job.has(name) || /^(?:true|1)$/.test(job.word(name) ?? "");
}

/** The program that is sent from here. Unlike the job's other files, it is not looked for in `initialdir`. */
export function executableOf(job: Job, subject: Subject): { line: Line; file: string } | undefined {
  const line = job.line("executable");
  if (!line || job.queue.partial || job.has("shell") || !isOn(job, "transfer_executable")) return undefined;
  if (job.universe === undefined || job.universe === "vm" || CLOUDS.test(job.word("grid_resource") ?? ""))
    return undefined;
  const file = locate(line, submitFolder(subject));
  return file === undefined ? undefined : { line, file };
}
