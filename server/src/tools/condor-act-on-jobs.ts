/** condor_hold and its kin, which are one program under several names, and condor_qedit. */
import { NEWEST, type Release, release } from "../catalog/release";
import { decodeUtf8 } from "../text/bytes";
import { nameArgument, poolArguments } from "./arguments";
import type { Exit, ToolCall } from "./call";
import { classify } from "./classify";
import { ToolError } from "./tool-error";

/** Why the schedd left each of some jobs alone, by target. */
type Refusals = ReadonlyMap<string, string>;

/** Some jobs of one schedd. */
export interface Batch {
  readonly collector: string | undefined;
  readonly schedd: string;
  /** What each job is called in the outcomes, by `CLUSTER.PROC`. */
  readonly targets: ReadonlyMap<string, string>;
}

export type JobTool = "condor_hold" | "condor_release" | "condor_rm" | "condor_vacate_job";

const WHO_MAY =
  "Only a job's owner and the schedd's queue super users may change it. A user in QUEUE_SUPER_USERS counts as one " +
  "only after a first submission to that schedd: if that is you, submit one job there, even a held one, and try again.";

/** So many jobs earn a command one more deadline. */
const JOBS_A_DEADLINE = 1000;
const [SUCCESS, DENIED] = ["1", "5"];
const RESULTS = new Map([
  ["2", "It had left the queue by the time the command ran. Look for it in the history."],
  ["3", "Its state had changed by the time the command ran. Look at it again."],
  ["4", "Someone else had done that by the time the command ran."],
  [DENIED, `Permission denied. ${WHO_MAY}`],
  ["6", "It has been held more often than SYSTEM_MAX_RELEASES allows. Ask a queue super user to release it."],
]);

/** `selection` is job ids, or one cluster's. The exit status is 0 if any job was changed, so -long must tell which. */
export function actOnJobs(
  program: JobTool,
  options: readonly string[],
  selection: readonly string[],
  batch: Batch,
): ToolCall<Refusals> {
  const call = queueCall(program, ["-long", ...options, ...selection], batch);
  return {
    ...call,
    parse: (output) => readResults(output, batch) ?? new Map(),
    parseFailure: (exit) => readResults(exit.stdout, batch) ?? call.parseFailure?.(exit),
  };
}

/** The first release whose schedd does not escape a hold reason. */
const RAW_HOLD_REASON = release(9, 1, 3);

/**
 * The schedd puts a hold reason between quotes as it is, and stores none if the result does not parse.
 * It escapes the other reasons itself.
 */
export function reasonOption(program: JobTool, reason: string, schedd: Release = NEWEST): string[] {
  const isRaw = program === "condor_hold" && schedd >= RAW_HOLD_REASON;
  return ["-reason", isRaw ? reason.replaceAll('"', '\\"') : reason];
}

/** By a constraint: given ids, condor_qedit makes a round trip for each, and undoes all if one job has finished. */
export function editJobs(constraint: string, attribute: string, value: string, batch: Batch): ToolCall<Refusals> {
  const call = queueCall("condor_qedit", ["-constraint", constraint, attribute, value], batch);
  const causes = `the job has left the queue, the site protects ${attribute}, or permission was denied`;
  return {
    ...call,
    parseFailure: (exit) =>
      exit.stderr.includes("Failed to set attribute")
        ? refuseAll(batch, `The schedd refused, and does not say why: ${causes}. ${WHO_MAY}`)
        : call.parseFailure?.(exit),
  };
}

/** Its failure is that of its own jobs, and not of those that other commands of the same step name. */
function queueCall(program: string, args: readonly string[], batch: Batch): ToolCall<Refusals> {
  const peer = `the schedd ${batch.schedd}`;
  const call: ToolCall<Refusals> = {
    program,
    args: [...poolArguments(batch.collector), "-name", nameArgument(batch.schedd), ...args],
    effect: "changes",
    peer,
    patience: 1 + Math.floor(batch.targets.size / JOBS_A_DEADLINE),
    parse: () => new Map(),
    parseFailure: (exit) => refuseAll(batch, explain(call, exit)),
  };
  return call;
}

/** Throws if the schedd may have acted all the same. */
function explain(call: ToolCall<unknown>, exit: Exit): string {
  if (/Can't read confirmation|Can't send reply/.test(exit.stderr)) {
    throw new ToolError("cut-off", `The request was sent, but ${call.peer} did not confirm it. Check its log.`);
  }
  if (exit.stderr.includes("Failed to connect to queue manager")) {
    return `The queue of ${call.peer} could not be opened. Check that it is up, and that you have WRITE rights there.`;
  }
  const error = classify(call, exit);
  if (error.interrupted) throw error;
  return error.message;
}

/** Undefined if the schedd gave none. */
function readResults(output: Uint8Array, { targets }: Batch): Refusals | undefined {
  const text = decodeUtf8(output);
  if (!/^ActionResult = /m.test(text)) return undefined;
  const isSuperUser = /^IsQueueSuperUser = true/m.test(text);
  const refusals = new Map<string, string>();
  for (const [, cluster = "", proc = "", code = ""] of text.matchAll(/^job_(\d+)_(\d+) = (\d+)/gm)) {
    const target = targets.get(`${cluster}.${proc}`);
    if (target === undefined || code === SUCCESS) continue;
    // Holding a job that has just finished is "denied" too.
    const why = RESULTS.get(code === DENIED && isSuperUser ? "3" : code);
    refusals.set(target, why ?? `The schedd refused, with the code ${code}. Check its log.`);
  }
  return refusals;
}

function refuseAll({ targets }: Batch, why: string): Refusals {
  return new Map([...targets.values()].map((target) => [target, why]));
}
