/** The action that submits a file by a route. The file is read as it is, and what the route needs goes before it. */
import path from "node:path";
import { count } from "../../text/wording";
import { submitJobs } from "../../tools/condor-submit";
import { toShell } from "../../tools/shell";
import { ToolError } from "../../tools/tool-error";
import type { Action, Evidence } from "../actions/action";
import { MANY_JOBS, ownName, PATIENCE_FOR_MANY, submit } from "../actions/jobs/submit";
import { review } from "../actions/jobs/submit-file";
import { describeEarlier, MARK, newMark, readBackSubmission } from "../actions/jobs/submission-mark";
import { idOf } from "../jobs/ids";
import { inHistory, inQueue } from "../jobs/look-up";
import { macrosFor } from "./arrival";
import { CARRIED, carryOut, farFolder } from "./carry";
import { packingList } from "./luggage";
import { describeRoute, needsFetching, type Route } from "./route";
import type { FileWork, SubmitFile } from "./work";

/** Jobs that a schedd's factory makes keep the file's universe, and so would not leave by Condor-C. */
const NO_FACTORY = { _CONDOR_SUBMIT_FACTORY_JOBS_BY_DEFAULT: "false" };

export interface Dispatch {
  readonly file: SubmitFile;
  readonly route: Route;
  /** The pool where it is to run. */
  readonly destination: string;
  /** By which its jobs are found again. */
  readonly mark: string;
  readonly macros: Readonly<Record<string, string>>;
  readonly env: NodeJS.ProcessEnv;
}

export function dispatchOf(work: FileWork, route: Route, destination: string, env: NodeJS.ProcessEnv): Dispatch {
  const { file } = work;
  const mark = newMark(file.text, file.folder);
  const isCarried = route.entry.access.ssh !== undefined;
  const [first] = work.batches();
  const macros = {
    [`MY.${MARK}`]: `"${mark}"`,
    ...(isCarried && { [`MY.${CARRIED}`]: "true" }),
    ...ownName(file.text, isCarried ? work.name : file.path),
    ...(first && macrosFor(route, first.ad)),
  };
  return { file, route, destination, mark, macros, env };
}

export const send: Action<Dispatch> = {
  noun: submit.noun,
  tools: submit.tools,
  verb: ({ route, destination }) => (route.kind === "schedd" ? "Submit" : `Send to ${destination}, by submitting`),
  async prepare(access, _files, dispatch, signal) {
    const { file, route, mark, macros, env } = dispatch;
    const { schedd, spooled, release } = route.entry;
    const { ssh, collector } = access;
    const target = file.path;
    const { jobs, consequences } = review(path.basename(target), file.text, file.folder, release);
    const folder = ssh === undefined ? file.folder : farFolder(mark);
    const luggage = ssh === undefined ? undefined : { host: ssh, list: packingList(file) };
    const call = submitJobs({ collector, schedd, target, text: file.text, folder, spool: spooled, macros });

    async function readBack(_targets: readonly string[], signal?: AbortSignal): Promise<Map<string, Evidence>> {
      const { verdict, observation } = await readBackSubmission(access, schedd, target, mark, signal);
      const cluster =
        verdict === "changed" && needsFetching(route.entry) ? await findCluster(dispatch, signal) : undefined;
      return new Map([[target, { verdict, observation: `${observation} ${describeReturn(dispatch, cluster)}` }]]);
    }

    const step = {
      targets: [target],
      consequences: [
        ...describeJourney(dispatch),
        ...consequences,
        ...(luggage
          ? [`${count(luggage.list.files.length, "input")} will be copied to ${folder} on ${luggage.host}.`]
          : []),
        describeReturn(dispatch),
        ...(await describeEarlier(access, schedd, mark, signal)),
      ],
      calls: [
        ...(luggage ? carryOut({ host: luggage.host, far: folder, near: file.folder, env }, luggage.list) : []),
        {
          ...call,
          ...(route.remote && { variables: NO_FACTORY }),
          patience: spooled || (jobs ?? Infinity) > MANY_JOBS ? PATIENCE_FOR_MANY : 1,
        },
      ],
      readBack,
    };
    return { steps: [step], refusals: new Map() };
  },
};

/** The jobs are known to be there, so failing to name them must not cast doubt on that. */
async function findCluster({ route, mark }: Dispatch, signal?: AbortSignal): Promise<string | undefined> {
  const { access, schedd } = route.entry;
  const search = { schedd, constraint: `${MARK} == "${mark}"`, attributes: [] };
  try {
    const queued = await inQueue(access, search, signal);
    const [job] = (queued.size > 0 ? queued : await inHistory(access, search, signal)).values();
    return job && `${idOf(job).cluster}`;
  } catch (error) {
    if (error instanceof ToolError) return undefined;
    throw error;
  }
}

function describeJourney({ route, destination }: Dispatch): string[] {
  const { kind, entry, identity } = route;
  const how = `The route is ${describeRoute(route)}${identity === undefined ? "" : `, as ${identity}`}.`;
  if (kind === "schedd") return [how];
  const queue = `The jobs stay in the queue of ${entry.schedd}: hold or remove them there.`;
  const overflow = `Flocking cannot be aimed. Pool ${entry.pool.name} is offered them first, and ${destination} gets what it leaves.`;
  return kind === "flock" ? [how, queue, overflow] : [how, queue];
}

function describeReturn({ route: { entry }, file }: Dispatch, cluster = "CLUSTER"): string {
  if (!needsFetching(entry)) return `The output comes back to ${file.folder} by itself.`;
  const where = entry.access.ssh === undefined ? [] : ["--folder", file.folder];
  const args = ["fetch", "--pool", entry.pool.name, "--schedd", entry.schedd, ...where, cluster];
  return `The output stays there until it is fetched: ${toShell({ program: "poolkeeper", args })}`;
}
