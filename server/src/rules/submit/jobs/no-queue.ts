import { jobWith } from "../example";
import { aboutName, type SubmitRule } from "../subject";

export const noQueue: SubmitRule = {
  code: "no-queue",
  severity: "warning",
  title: "A file that queues no job",
  explanation:
    "Commands only describe a job, and `queue` submits it. A file without one is of use only to `include`, or with " +
    "`condor_submit -queue`.",
  example: { wrong: "executable = /bin/true\n", right: jobWith() },
  *check({ lines, description }) {
    const last = lines.at(-1);
    if (!last || description.partial || description.queues.length > 0) return;
    // One that cannot be read, or is in a branch that is not taken, was not forgotten.
    if (/^[ \t]*queue\b(?![ \t]*=)/im.test(description.source.text)) return;
    yield aboutName(last, {
      message: "There is no queue statement, so no job is submitted. Add queue after this line.",
    });
  },
};
