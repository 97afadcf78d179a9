import { decodeUtf8 } from "../../text/bytes";
import type { ToolCall } from "../call";
import { classify } from "../classify";
import { firstWords, ToolError } from "../tool-error";
import { demandOf } from "./demand";
import { amount, type Fields, isFields, positive, text, words } from "./fields";
import { expandHostList } from "./host-list";
import type { EndedJob, SlurmJob } from "./records";

const BAD_ENDS = ["FAILED", "NODE_FAIL", "CANCELLED", "TIMEOUT", "PREEMPTED", "OUT_OF_MEMORY", "BOOT_FAIL", "DEADLINE"];
const FILTERS = ["ACCOUNT", "LICENSES", "NAMES", "PARTITION", "QOS", "STATES", "USERS", "ARRAY"];

const VARIABLES = {
  // Someone's defaults for squeue would hide jobs.
  ...Object.fromEntries(FILTERS.map((name) => [`SQUEUE_${name}`, undefined])),
  // Otherwise an array's list of tasks is cut off at 64 characters. 22.05 cuts it off all the same.
  SLURM_BITSTR_LEN: "0",
};

/** From 26.05 the default JSON does not say which jobs are exclusive. An older form, which is still there, does. */
const LACKS_SHARING = /\bv0\.0\.4[56]\b/;
const JSON_WITH_SHARING = "--json=v0.0.44";

/** The partition's jobs that have not ended, from a form of JSON that has all of their demands. */
export async function readSlurmJobs(
  partition: string,
  ask: (call: ToolCall<SlurmJob[]>) => Promise<SlurmJob[]>,
): Promise<SlurmJob[]> {
  let parser = "";
  const jobs = await ask(slurmJobs(partition, { onParser: (name) => (parser = name) }));
  return jobs.length > 0 && LACKS_SHARING.test(parser) ? ask(slurmJobs(partition, { json: JSON_WITH_SHARING })) : jobs;
}

interface Query {
  readonly json?: string;
  readonly filters?: readonly string[];
  /** Told which data_parser wrote the answer. */
  readonly onParser?: (name: string) => void;
}

/** One listing of the partition's jobs that have not ended. */
export function slurmJobs(partition: string, query: Query = {}): ToolCall<SlurmJob[]> {
  return squeue(partition, query, (jobs) =>
    jobs.map(toJob).filter(({ state }) => state !== "COMPLETED" && !BAD_ENDS.includes(state)),
  );
}

/** Those that ended badly and were not requeued. slurmctld forgets them after MinJobAge, by default five minutes. */
export function endedSlurmJobs(partition: string): ToolCall<EndedJob[]> {
  return squeue(partition, { filters: [`--states=${BAD_ENDS.join(",")}`] }, (jobs) =>
    jobs.map(toEndedJob).filter(({ state }) => BAD_ENDS.includes(state)),
  );
}

/** 22.05 ignores every filter when it writes JSON, so they are all applied again here. */
function squeue<Job>(partition: string, query: Query, read: (jobs: Fields[]) => Job[]): ToolCall<Job[]> {
  const { json = "--json", filters = [], onParser } = query;
  const call: ToolCall<Job[]> = {
    program: "squeue",
    args: [json, "--all", `--partition=${partition}`, ...filters],
    variables: VARIABLES,
    effect: "reads",
    peer: "slurmctld",
    patience: 3,
    parse(output) {
      const answer = parseJson(output);
      rejectErrors(answer, 0);
      if (!Array.isArray(answer?.jobs)) {
        const start = firstWords(decodeUtf8(output.subarray(0, 200)));
        throw new ToolError("bad-output", `squeue gave no list of jobs. Check that "squeue --json" works.\n${start}`);
      }
      const plugin = isFields(answer.meta) ? answer.meta.plugin : undefined;
      if (isFields(plugin)) onParser?.(text(plugin.data_parser));
      return read(answer.jobs.filter(isFields).filter((job) => words(job.partition).includes(partition)));
    },
    parseFailure({ stdout, status }) {
      rejectErrors(parseJson(stdout), status);
      return undefined;
    },
  };

  /** With slurmctld down, squeue can exit 0 and list no jobs. Only `errors` tells that from an empty queue. */
  function rejectErrors(answer: Fields | undefined, status: number | string): void {
    if (!Array.isArray(answer?.errors) || answer.errors.length === 0) return;
    const said = answer.errors.filter(isFields).flatMap(({ error, description }) => [text(error), text(description)]);
    throw classify(call, { status, stdout: new Uint8Array(), stderr: said.join("\n") });
  }
  return call;
}

function parseJson(output: Uint8Array): Fields | undefined {
  try {
    const value: unknown = JSON.parse(decodeUtf8(output));
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function identity(job: Fields) {
  const [array, waiting] = [positive(job.array_job_id), waitingTasks(job)];
  const task = waiting === "" ? amount(job.array_task_id) : `[${waiting}]`;
  const states = words(job.job_state);
  return {
    id: array === undefined || task === undefined ? String(amount(job.job_id)) : `${array}_${task}`,
    name: text(job.name),
    user: text(job.user_name),
    // 24.11 gives the next state first, while the job still holds its nodes.
    state: states.includes("COMPLETING") ? "COMPLETING" : (states[0] ?? "UNKNOWN"),
    nodes: expandHostList(text(job.nodes)),
  };
}

function toJob(job: Fields): SlurmJob {
  const submittedAt = amount(job.submit_time) ?? 0;
  const array = positive(job.array_job_id);
  return {
    ...identity(job),
    partitions: words(job.partition),
    reason: text(job.state_reason),
    submittedAt,
    eligibleAt: Math.max(submittedAt, amount(job.eligible_time) ?? 0),
    demand: demandOf(job),
    array:
      array === undefined
        ? undefined
        : { id: String(array), tasks: countTasks(waitingTasks(job)), throttle: positive(job.array_max_tasks) },
  };
}

function toEndedJob(job: Fields): EndedJob {
  const exit = job.exit_code;
  return {
    ...identity(job),
    endedAt: amount(job.end_time) ?? 0,
    // 22.05 gives one number, whose meaning its JSON does not say.
    exitCode: isFields(exit) ? amount(exit.return_code) : undefined,
    signal: isFields(exit) && isFields(exit.signal) ? positive(exit.signal.id) : undefined,
  };
}

const waitingTasks = (job: Fields) => text(job.array_task_string).replace(/%.*/, "");

/** Of a list such as `1-19:2,40`. A single task has none. */
function countTasks(list: string): number {
  const ranges = [...list.matchAll(/(\d+)(?:-(\d+)(?::(\d+))?)?/g)];
  const lengths = ranges.map(([, first, last = first, step = 1]) => (Number(last) - Number(first)) / Number(step));
  return Math.max(
    1,
    lengths.reduce((sum, length) => sum + Math.floor(length) + 1, 0),
  );
}
