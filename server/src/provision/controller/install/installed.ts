/** What is set to keep a duty's controller running, and how to end that. */
import { idOf, printId } from "../../../pools/jobs/ids";
import { locateTools } from "../../../pools/jobs/schedds";
import { toJob } from "../../../pools/model/job";
import { UserError } from "../../../text/errors";
import type { ToolCall } from "../../../tools/call";
import { actOnJobs, reasonOption } from "../../../tools/condor-act-on-jobs";
import { homeFolder, readHostFile } from "../../../tools/host-files";
import { systemctl, unitActivity } from "../../../tools/systemd";
import { ownJobs, type Queue } from "../../own-jobs";
import { dutyName, isNewer } from "../../tags";
import type { Form } from "../lease/holder";
import { type Layout, layoutOf, unitName } from "./layout";
import { isOurs, jobTag } from "./texts";

export interface Installed {
  readonly as: Form;
  /** The job's id, or the unit's name. */
  readonly id: string;
  /** As HTCondor or systemd has it: "running", "held", "active". */
  readonly state: string;
  readonly holdReason?: string;
  /** By a later Poolkeeper, so it is never touched. */
  readonly newer?: boolean;
}

export const describeInstalled = ({ as, id }: Installed) => `${as === "job" ? "job" : "the unit"} ${id}`;

/** Of the account that the tools run as. Undefined if they do not run on the schedd's host. */
export async function findLayout({ access, schedd, tag }: Queue, signal?: AbortSignal): Promise<Layout | undefined> {
  if (!(await locateTools(access, schedd, signal)).besideSchedd) return undefined;
  const folder = await access.runner.run(homeFolder(schedd.host), signal);
  return folder === "" ? undefined : layoutOf(tag, folder);
}

export async function findInstalled(queue: Queue, layout: Layout | undefined, signal?: AbortSignal) {
  return [...(await findJobs(queue, signal)), ...(layout ? await findUnit(queue, layout, signal) : [])];
}

async function findJobs(queue: Queue, signal?: AbortSignal): Promise<Installed[]> {
  const { ours, newer } = await ownJobs({ ...queue, tag: jobTag(queue.tag) }, ["HoldReason"], signal);
  return [...ours, ...newer].map((ad) => ({
    as: "job",
    id: printId(idOf(ad)),
    state: toJob(ad).state,
    holdReason: ad.string("HoldReason"),
    ...(isNewer(ad) && { newer: true }),
  }));
}

async function findUnit({ access, schedd, tag }: Queue, layout: Layout, signal?: AbortSignal): Promise<Installed[]> {
  const text = await access.runner.run(readHostFile(schedd.host, layout.unit), signal);
  if (text === null || !isOurs(text)) return [];
  const state = await access.runner.run(unitActivity(schedd.host, unitName(tag)), signal);
  const isEnabled = (await access.runner.run(readHostFile(schedd.host, layout.enabledUnit), signal)) !== null;
  const isOff = !isEnabled && ["inactive", "failed", "unreachable"].includes(state);
  return isOff ? [] : [{ as: "systemd", id: unitName(tag), state }];
}

/** The commands that end these for good. */
export function stopCalls({ access, schedd, tag }: Queue, installed: readonly Installed[]) {
  return installed.flatMap(({ as, id, state, newer }): (ToolCall<void> | ToolCall<ReadonlyMap<string, string>>)[] => {
    if (newer) throw new UserError(`A later Poolkeeper installed job ${id}. Use that release, or remove the job.`);
    if (as === "systemd") return [systemctl(schedd.host, ["disable", "--now", id])];
    const batch = { collector: access.collector, schedd: schedd.name, targets: new Map([[id, dutyName(tag)]]) };
    const reason = reasonOption("condor_rm", "The controller was stopped or replaced");
    return state === "removed" ? [] : [actOnJobs("condor_rm", reason, [id], batch)];
  });
}
