/** Judging a submit file. Nothing that it names is run. */
import path from "node:path";
import { NEWEST, type Release } from "../../../catalog/release";
import { hasUnknown } from "../../../macro/unknown";
import type { Diagnostic } from "../../../rules/rule";
import { checkSubmit } from "../../../rules/submit";
import { SubmitDescription } from "../../../submit/description";
import type { Queue } from "../../../submit/model";
import { decodeFile } from "../../../text/decode";
import { UserError } from "../../../text/errors";
import { linesOf } from "../../../text/source";
import { count, someOf } from "../../../text/wording";
import { Disk } from "../../../tools/disk";
import { systemHost } from "../../../tools/system-host";

const MOST_FINDINGS = 5;
const SHOWN_COMMANDS = ["universe", "executable", "arguments", "request_cpus", "request_memory", "request_gpus"];

export interface Review {
  /** Absent if only condor_submit can tell. */
  readonly jobs: number | undefined;
  readonly consequences: readonly string[];
}

/** Throws if HTCondor would refuse it. Without a `folder` on this machine, the files that it names are not looked for. */
export function review(name: string, text: Uint8Array, folder: string | undefined, release: Release = NEWEST): Review {
  const description = new SubmitDescription(
    { path: path.resolve(folder ?? "", name), ...decodeFile(text) },
    { host: systemHost(release), files: folder === undefined ? undefined : new Disk() },
  );
  const findings = checkSubmit(description);
  const errors = findings.filter(({ severity }) => severity === "error");
  if (errors.length > 0)
    throw new UserError(["HTCondor would refuse it. Mend it first.", ...listed(errors)].join("\n"));

  const { queues, partial } = description;
  if (queues.some(readsStandardInput)) {
    throw new UserError("It takes its items from standard input, which carries the file itself. Put them in a file.");
  }
  const isCertain = !partial && queues.every(({ count, status }) => count !== undefined && status === "active");
  const jobs = isCertain ? queues.reduce((sum, queue) => sum + (queue.count ?? 0), 0) : undefined;
  if (jobs === 0) throw new UserError('It queues no job. End it with a line such as "queue 1".');
  return {
    jobs,
    consequences: [
      jobs === undefined
        ? `How many jobs ${name} queues is settled on submission, when condor_submit also runs any command that it names.`
        : `${name} queues ${count(jobs, "job")}.`,
      ...queues.slice(0, 1).map(describeFirstJob),
      ...listed(findings.filter(({ severity }) => severity === "warning")).map((line) => `Warning: ${line}`),
    ],
  };
}

function readsStandardInput({ form, place }: Queue): boolean {
  return form === "from" && /\s-\s*$/.test(place.source.text.slice(place.start, place.end));
}

function describeFirstJob(queue: Queue): string {
  const settings = SHOWN_COMMANDS.flatMap((name) => {
    const value = queue.value(name)?.text;
    if (value === undefined) return [];
    return `${name} = ${hasUnknown(value) ? (queue.setting(name)?.raw.text ?? "?") : value}`;
  });
  return `The first job has ${settings.length > 0 ? someOf(settings) : "no executable that can be seen here"}.`;
}

function listed(findings: readonly Diagnostic[]): string[] {
  const lines = findings.slice(0, MOST_FINDINGS).map(({ source, span, message }) => {
    return `${path.basename(source.path)}:${linesOf(source).positionAt(span.start).line + 1}: ${message}`;
  });
  const rest = findings.length - lines.length;
  return rest > 0 ? [...lines, `${rest} more, which "poolkeeper check" lists.`] : lines;
}
