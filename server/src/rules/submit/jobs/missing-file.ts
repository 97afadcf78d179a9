import path from "node:path";
import type { FileSystem } from "../../../submit/model";
import type { Job } from "../job";
import { aboutValue, type Line, type SubmitRule } from "../subject";
import { filesIn } from "../values/items";
import { executableOf, isOn, locate, submitFolder } from "./files";

const JOB = "executable = run.sh\nqueue\n";

export const missingFile: SubmitRule = {
  code: "missing-file",
  severity: "error",
  title: "An executable, a folder or an input file that is not there",
  explanation:
    "`executable` and `initialdir` are looked for from the submit file's folder, and input files from `initialdir`. " +
    "`condor_submit` refuses the job for the first two. A missing input is a warning: an earlier job may yet make " +
    "it, and otherwise the job is put on hold when it starts. So is a missing `x509userproxy`, which is often made " +
    "just before submitting.",
  example: { wrong: { "job.sub": JOB }, right: { "job.sub": JOB, "run.sh": "#!/bin/sh\n" } },
  evidence: "src/condor_utils/submit_utils.cpp, SetExecutable, ComputeIWD and SetGSICredentials",
  *check(subject) {
    const { files } = subject.description.surroundings;
    if (!files) return;
    const isMissing = missingFrom(files);
    for (const job of subject.jobs) {
      if (job.queue.partial || job.queue.count === 0) continue;
      const program = executableOf(job, subject);
      if (program && !job.isInContainer && isMissing(program.file)) {
        yield aboutValue(program.line, {
          message: `There is no file ${program.file}. If the program is on the execute machines, set transfer_executable = false.`,
        });
      }
      const start = job.line("initialdir");
      const folder = job.has("initialdir") ? start && locate(start, submitFolder(subject)) : submitFolder(subject);
      if (folder === undefined) continue;
      if (start && isMissing(folder)) {
        yield aboutValue(start, { message: `There is no folder ${folder}. condor_submit does not make it.` });
        continue;
      }
      const proxy = job.line("x509userproxy");
      const proxyFile = proxy && locate(proxy, folder);
      if (proxy && proxyFile !== undefined && isMissing(proxyFile)) {
        yield aboutValue(proxy, {
          message: `There is no file ${proxyFile}. Make the proxy before you submit, or condor_submit refuses the job.`,
          atMost: "warning",
        });
      }
      for (const input of inputsOf(job)) {
        const file = locate(input, folder);
        if (file === undefined || !isMissing(file)) continue;
        const cure = /\s/.test(input.value.text) ? " Put commas between the names." : "";
        yield aboutValue(input, {
          message: `There is no file ${file}. Unless it is there when the job starts, the job is put on hold.${cure}`,
          atMost: "warning",
        });
      }
    }
  },
};

function inputsOf(job: Job): Line[] {
  const input = isOn(job, "transfer_input") ? job.line("input") : undefined;
  const list = job.line("transfer_input_files");
  // The whole list may be in quotes.
  const names =
    list && (/^".*"$/s.test(list.value.text) ? list.value.slice(1, list.value.text.length - 1) : list.value);
  return [...(input ? [input] : []), ...(list && names ? filesIn(names).map((value) => ({ ...list, value })) : [])];
}

/** It looks in a folder's listing first, so that no input is read only to learn that it is there. */
function missingFrom(files: FileSystem): (file: string) => boolean {
  const listings = new Map<string, ReadonlySet<string>>();
  return (file) => {
    const folder = path.dirname(file);
    const names = listings.get(folder) ?? new Set(files.list(folder));
    listings.set(folder, names);
    return !names.has(path.basename(file)) && files.read(file) === "missing" && files.list(file) === undefined;
  };
}
