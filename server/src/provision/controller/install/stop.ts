import type { Action, Step } from "../../../pools/actions/action";
import { changed, unsure } from "../../../pools/actions/jobs/evidence";
import { type Plan, planAction } from "../../../pools/actions/plan";
import { UserError } from "../../../text/errors";
import { someOf } from "../../../text/wording";
import { deleteHostFiles, readHostFile } from "../../../tools/host-files";
import type { Duty } from "../../duty";
import { findQueue, type Queue } from "../../own-jobs";
import { dutyName } from "../../tags";
import { describeHolder, formOf } from "../lease/holder";
import { describeInstalled, findLayout, stopCalls } from "./installed";
import type { Layout } from "./layout";
import { isOurs } from "./texts";
import { look, type Sight, watch } from "./watch";

/** Ends the installed controller, so that a reboot does not bring it back. The duty's jobs are left alone. */
export function planStop(duty: Duty, signal?: AbortSignal): Promise<Plan> {
  return planEnd(duty, "stop", signal);
}

/** The same, and deletes the program. Its settings and its log stay. */
export function planUninstall(duty: Duty, signal?: AbortSignal): Promise<Plan> {
  return planEnd(duty, "uninstall", signal);
}

function planEnd(duty: Duty, how: "stop" | "uninstall", signal?: AbortSignal): Promise<Plan> {
  const action: Action<undefined> = {
    noun: "duty",
    tools: ["condor_q", "condor_rm", "condor_config_val"],
    verb: () => `${how === "stop" ? "Stop" : "Uninstall"} the controller of`,
    prepare: async () => ({ steps: [await prepare(duty, how === "uninstall", signal)], refusals: new Map() }),
  };
  return planAction(duty.pool, { name: `${how}Controller`, action, options: undefined }, [dutyName(duty.tag)], signal);
}

async function prepare(duty: Duty, deleting: boolean, signal?: AbortSignal): Promise<Step> {
  const queue = await findQueue(duty, signal);
  const { host } = queue.schedd;
  const layout = await findLayout(queue, signal);
  const before = await look(queue, layout, signal);
  const files = deleting && layout ? await programFiles(queue, layout, signal) : [];
  const calls = [...stopCalls(queue, before.installed), ...(files.length > 0 ? [deleteHostFiles(host, files)] : [])];
  if (calls.length === 0) throw new UserError(whyNot(queue, before));
  const target = dutyName(duty.tag);
  return {
    targets: [target],
    consequences: [
      ...before.installed.map((each) => `On ${host}, ${describeInstalled(each)} ends, and does not come back.`),
      ...(files.length > 0 ? [`Deleted: ${someOf(files)}. The settings and the log beside them stay.`] : []),
      `The jobs of ${target} are left as they are, and no more are submitted.`,
    ],
    calls,
    async readBack(_targets, signal) {
      const isGone = ({ installed }: Sight) => installed.length === 0;
      const { installed, holder } = await watch(() => look(queue, layout, signal), isGone, signal);
      const left = deleting && layout ? await programFiles(queue, layout, signal) : [];
      const rest = [...installed.map(describeInstalled), ...left];
      const other = holder ? ` The lease is still held by ${describeHolder(holder)}.` : "";
      const done = `The controller of ${target} on ${host} is ${deleting ? "uninstalled" : "stopped"}.${other}`;
      return new Map([[target, rest.length > 0 ? unsure(`Still there: ${someOf(rest)}.`) : changed(done)]]);
    },
  };
}

async function programFiles({ access, schedd }: Queue, layout: Layout, signal?: AbortSignal): Promise<string[]> {
  const ifOurs = async (path: string, ...others: string[]) =>
    isOurs((await access.runner.run(readHostFile(schedd.host, path), signal)) ?? "") ? [...others, path] : [];
  return [...(await ifOurs(layout.start, layout.bundle)), ...(await ifOurs(layout.unit))];
}

function whyNot({ tag }: Queue, { holder }: Sight): string {
  if (!holder) return `No controller of ${dutyName(tag)} is running, and none was found installed.`;
  switch (formOf(holder)) {
    case undefined:
      return `The controller was started by hand. Stop it where it runs, with SIGTERM: ${describeHolder(holder)}.`;
    case "systemd":
      return `The controller is a user's unit on ${holder.host}. Give the pool an "ssh" that logs in there as ${tag.account}.`;
    case "job":
      return "The controller's job is being removed already.";
  }
}
