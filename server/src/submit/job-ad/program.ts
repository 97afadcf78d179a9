/** What runs, where, and with which arguments, environment and standard streams. */
import path from "node:path";
import { joinArguments } from "../../classad/arguments";
import { hasUnknown } from "../../macro/unknown";
import { UserError } from "../../text/errors";
import type { Finding } from "../../text/finding";
import { parseArguments, parseEnvironment } from "../words";
import type { Draft } from "./draft";
import type { Kind } from "./universe";

const CLOUDS = ["ec2", "gce", "azure"];
const NOWHERE = "/dev/null";

/** `folder` is where condor_submit is run. */
export function setProgram(job: Draft, kind: Kind, folder: string): void {
  const workingFolder = within(folder, job.text("initialdir") ?? ".");
  const log = job.text("log");
  const stream = ["input", "output", "error"].find((command) => (job.text(command) ?? NOWHERE) !== NOWHERE);
  if (stream && kind.universe === "vm")
    throw new UserError(`A virtual machine has no standard streams. Remove ${stream}.`);
  job.set({
    Iwd: workingFolder,
    In: job.text("input") ?? NOWHERE,
    Out: job.text("output") ?? NOWHERE,
    Err: job.text("error") ?? NOWHERE,
    UserLog: log && within(workingFolder, log),
  });
  const shell = job.text("shell");
  if (shell === undefined) {
    setExecutable(job, kind, folder);
    setArguments(job);
  } else {
    job.set({ Cmd: "/bin/sh", TransferExecutable: false, Arguments: joinArguments(["-c", shell]) });
  }
  setEnvironment(job);
}

function setExecutable(job: Draft, { universe, runtime, gridType = "" }: Kind, folder: string): void {
  const executable = runtime ? job.text("executable") : job.required("executable", "A job");
  const isLabel = universe === "vm" || CLOUDS.includes(gridType);
  if (executable === undefined || isLabel || /^f/i.test(job.text("transfer_executable") ?? ""))
    job.set({ Cmd: executable ?? "", TransferExecutable: false });
  else job.set({ Cmd: within(folder, executable) });
}

function setArguments(job: Draft): void {
  const text = job.text("arguments");
  const { syntax, words, fault } = parseArguments(text ?? '""');
  refuse("arguments", fault);
  job.set(syntax === "new" ? { Arguments: joinArguments(words) } : { Args: words.join(" ") });
}

function setEnvironment(job: Draft): void {
  const { variables, fault } = parseEnvironment(job.text("environment") ?? "");
  refuse("environment", fault);
  const sorted = [...new Map(variables)].sort(([a], [b]) => (a < b ? -1 : 1));
  job.set({ Environment: joinArguments(sorted.map((variable) => variable.join("="))) });
}

function refuse(command: string, fault: Finding | undefined): void {
  if (fault) throw new UserError(`In ${command}: ${fault.message}`);
}

/** A name that is partly unknown may be an absolute path already. */
function within(folder: string, name: string): string {
  return hasUnknown(name) ? name : path.resolve(folder, name);
}
