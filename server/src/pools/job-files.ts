import path from "node:path";
import type { ClassAd } from "../classad/ad";
import { asBuffer } from "../text/bytes";
import { UserError } from "../text/errors";
import { fileTail, sandboxTail } from "../tools/condor-tail";
import { exactly } from "./jobs/constraint";
import { type JobId, parseJobName, printId } from "./jobs/ids";
import { inHistory, inQueue } from "./jobs/look-up";
import { chooseSchedd, listSchedds, locateTools, type Schedd } from "./jobs/schedds";
import { isOnMachine } from "./jobs/states";
import { WITHOUT_SLOT } from "./model/universe";
import type { Access } from "./pool";

const FILES = {
  output: { attribute: "Out", command: "output", noun: "standard output" },
  error: { attribute: "Err", command: "error", noun: "standard error" },
  events: { attribute: "UserLog", command: "log", noun: "event log" },
};
const ATTRIBUTES = [
  ...["Out", "Err", "UserLog", "DAGManNodesLog", "Iwd", "SUBMIT_Iwd", "StreamOut", "StreamErr"],
  ...["JobUniverse", "JobStartDate", "ShouldTransferFiles", "OutputDestination"],
];
const MOST_BYTES = 1 << 20;

export type JobFile = keyof typeof FILES;

/** The end of one of a job's files. `job` is `SCHEDD#CLUSTER.PROC`, or just the id in a pool with one schedd. */
export async function readJobFile(access: Access, job: string, which: JobFile, signal?: AbortSignal): Promise<string> {
  const { schedd: named, cluster, proc = 0 } = parseJobName(job);
  const id = printId({ cluster, proc });
  const schedd = chooseSchedd(await listSchedds(access, signal), named);
  const search = { schedd: schedd.name, constraint: exactly([{ cluster, proc }]), attributes: ATTRIBUTES };
  const ad = (await inQueue(access, search, signal)).get(id) ?? (await inHistory(access, search, signal)).get(id);
  if (!ad) throw new UserError(`Neither the queue nor the history of ${schedd.name} has a job ${id}. Check the id.`);

  const file = pathOf(ad, id, which);
  if (which === "events") return toText(await fromSubmitHost(access, schedd, ad, file, signal), { cluster, proc });
  if (ad.number("JobStartDate") === undefined) {
    throw new UserError(`${id} has not run, so it has no ${FILES[which].noun}. Its event log may say why.`);
  }
  if (writesToSandbox(ad, which)) {
    const bytes = await access.runner.run(
      sandboxTail(access.collector, schedd.name, id, which, MOST_BYTES + 1),
      signal,
    );
    if (bytes !== "elsewhere") return toText(bytes);
  }
  const destination = ad.string("OutputDestination");
  if (destination) throw new UserError(`${id} sends its files to ${destination}. Fetch them from there.`);
  return toText(await fromSubmitHost(access, schedd, ad, file, signal));
}

function pathOf(ad: ClassAd, id: string, which: JobFile): string {
  const { attribute, command, noun } = FILES[which];
  const name = ad.string(attribute) ?? (which === "events" ? ad.string("DAGManNodesLog") : undefined);
  const file = name && path.posix.resolve("/", ad.string("Iwd") ?? "", name);
  if (file && !file.startsWith("/dev/")) return file;
  throw new UserError(`${id} keeps no ${noun}. To have one, set "${command}" in its submit file.`);
}

function writesToSandbox(ad: ClassAd, which: "output" | "error"): boolean {
  return (
    isOnMachine(ad) &&
    !WITHOUT_SLOT.includes(ad.number("JobUniverse") ?? 0) &&
    ad.string("ShouldTransferFiles") !== "NO" &&
    ad.boolean(which === "output" ? "StreamOut" : "StreamErr") !== true
  );
}

/** A file of the same name on another host is not the job's, so it is never read. */
async function fromSubmitHost(access: Access, schedd: Schedd, ad: ClassAd, file: string, signal?: AbortSignal) {
  const { host, besideSchedd } = await locateTools(access, schedd, signal);
  if (besideSchedd) return access.runner.run(fileTail(file, host, MOST_BYTES + 1), signal);
  const fetch =
    ad.string("SUBMIT_Iwd") === undefined ? "" : ", or fetch the finished job's files with condor_transfer_data";
  throw new UserError(
    `${file} is on ${schedd.host}, and this pool's tools run on ${host}. ` +
      `Give the pool "ssh": "${schedd.host}" in its settings${fetch}.`,
  );
}

function toText(bytes: Uint8Array, eventsOf?: Required<JobId>): string {
  const notice =
    bytes.length > MOST_BYTES ? `[The file is longer. This is from its last ${MOST_BYTES >> 20} MiB.]\n` : "";
  const text = asBuffer(bytes).subarray(-MOST_BYTES).toString();
  return notice + (eventsOf ? ownEvents(text, eventsOf) : text);
}

/** Many jobs may share a log. One in XML or JSON is left whole. */
function ownEvents(log: string, { cluster, proc }: Required<JobId>): string {
  if (!/^\.\.\.$/m.test(log) || /^[{<]/.test(log)) return log;
  const header = new RegExp(`^\\d+ \\(0*${cluster}\\.0*${proc}\\.\\d+\\) `);
  const own = log.split(/(?<=^\.\.\.\n)/m).filter((event) => header.test(event));
  return own.length > 0 ? own.join("") : "[It has only other jobs' events.]\n";
}
