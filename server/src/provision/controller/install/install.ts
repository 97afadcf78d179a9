import { randomBytes } from "node:crypto";
import { version } from "../../../../../package.json";
import type { Action, Evidence, Step } from "../../../pools/actions/action";
import { changed, unchanged, unsure } from "../../../pools/actions/jobs/evidence";
import { type Plan, planAction } from "../../../pools/actions/plan";
import { readSettings } from "../../../pools/settings/file";
import { UserError } from "../../../text/errors";
import { writeHostFile } from "../../../tools/host-files";
import { nodeHost } from "../../../tools/node-host";
import { enableLinger, systemctl } from "../../../tools/systemd";
import type { Duty } from "../../duty";
import { findQueue, type Queue } from "../../own-jobs";
import { checkIdentity, orFail, SUBMIT_TOOLS, submitOwn } from "../../submit-own";
import { dutyName } from "../../tags";
import { describeHolder, type Form } from "../lease/holder";
import { placeBundle, type Placement, placeText } from "./files";
import { describeInstalled, findLayout, stopCalls } from "./installed";
import { type Layout, unitName } from "./layout";
import { settingsText, startText, submitText, unitText } from "./texts";
import { look, type Sight, watch } from "./watch";

export interface InstallOptions {
  readonly as: Form;
  /** The file that lists the duty. */
  readonly settingsFile: string;
  /** On the access point. The default is the `node` on its PATH: this process may be an editor's. */
  readonly node?: string;
  /** The default is the one that is running. */
  readonly bundle?: string;
}

/** Copies this program and the duty's settings to the access point, and starts it there. Doing it again upgrades. */
export function planInstall(duty: Duty, options: InstallOptions, signal?: AbortSignal): Promise<Plan> {
  const action: Action<InstallOptions> = {
    noun: "duty",
    tools: [...SUBMIT_TOOLS, "condor_qedit", "condor_rm", "condor_config_val"],
    verb: () => "Install and start the controller of",
    prepare: async () => ({ steps: [await prepare(duty, options, signal)], refusals: new Map() }),
  };
  return planAction(duty.pool, { name: "installController", action, options }, [dutyName(duty.tag)], signal);
}

async function prepare(duty: Duty, options: InstallOptions, signal?: AbortSignal): Promise<Step> {
  const { as, node = "node", bundle = process.argv[1] ?? "" } = options;
  const queue = await findQueue(duty, signal);
  const { access, schedd, tag } = queue;
  const layout = await findLayout(queue, signal);
  if (!layout) {
    const cure = `Give pool ${duty.pool.name} "ssh": "${tag.account}@${schedd.host}", or run this there.`;
    throw new UserError(`The controller belongs in a home folder on ${schedd.host}, beside the schedd. ${cure}`);
  }
  await checkIdentity(queue, signal);
  const facts = await access.runner.run(nodeHost(schedd.host, node), signal);
  // It is started in another folder than the one that it was tried in.
  if (/^[^/]+\//.test(node)) throw new UserError(`Give --node as an absolute path, not as ${node}.`);
  const before = await look(queue, layout, signal);
  const installation = `${as}:${randomBytes(4).toString("hex")}`;
  const settings = settingsText(readSettings(options.settingsFile), duty, schedd.name);
  const start = { path: layout.start, content: startText(layout, node, facts, installation), executable: true };
  const parts = [
    // First, so that a refusal leaves nothing behind.
    { calls: as === "systemd" ? [enableLinger(schedd.host, facts.user)] : [], consequences: [] },
    await placeBundle(queue, bundle, layout.bundle),
    await placeText(queue, { path: layout.settings, content: settings }, signal),
    { calls: [writeHostFile(schedd.host, start)], consequences: [] },
    await (as === "job" ? asJob : asUnit)(queue, layout, signal),
  ];
  // The old one goes only once the new one is started. The lease keeps them from both acting.
  const replaced = before.installed.filter((each) => each.as === "job" || as === "job");
  return {
    targets: [dutyName(tag)],
    consequences: [
      `This program and the settings of ${dutyName(tag)} are copied to ${layout.folder} on ${schedd.host}, for Node ${facts.version}.`,
      ...parts.flatMap(({ consequences }) => consequences),
      ...before.installed.map((each) => `It replaces ${describeInstalled(each)}.`),
      ...otherRelease(before),
      "From then on it acts without asking, within those settings. After you change yours, install it again.",
    ],
    calls: [...parts.flatMap(({ calls }) => calls), ...stopCalls(queue, replaced)],
    readBack: async (_targets, signal) =>
      new Map([[dutyName(tag), await readBack(queue, layout, installation, before, signal)]]),
  };
}

/** An older laptop would otherwise undo an upgrade without a word. */
function otherRelease({ holder }: Sight): string[] {
  if (!holder || holder.release === version) return [];
  return [`The copy that runs now is Poolkeeper ${holder.release}, and this one is ${version}.`];
}

async function asJob(queue: Queue, layout: Layout, signal?: AbortSignal): Promise<Placement> {
  const { calls } = await submitOwn(queue, { target: "controller", text: submitText(queue.tag, layout) }, signal);
  return {
    calls: calls.map((call) => orFail(call)),
    consequences: [`It runs as ${queue.tag.account}'s scheduler-universe job, which the schedd restarts if it ends.`],
  };
}

async function asUnit(queue: Queue, layout: Layout, signal?: AbortSignal): Promise<Placement> {
  const unit = unitName(queue.tag);
  const { calls, consequences } = await placeText(queue, { path: layout.unit, content: unitText(queue.tag) }, signal);
  const commands = [["daemon-reload"], ["enable", unit], ["restart", unit]];
  return {
    calls: [...calls, ...commands.map((args) => systemctl(queue.schedd.host, args))],
    consequences: [`It runs as the user unit ${layout.unit}, with lingering, so it starts at boot.`, ...consequences],
  };
}

/** It counts as started once it has made a round, or stands by for a copy that someone started by hand. */
async function readBack(queue: Queue, layout: Layout, installation: string, before: Sight, signal?: AbortSignal) {
  const isNew = (id: string) => !before.installed.some((old) => old.as === "job" && old.id === id);
  const ours = ({ installed }: Sight) => installed.find(({ as, id }) => installation.startsWith(as) && isNew(id));
  const judge = (sight: Sight): Evidence => {
    const { holder, report } = sight;
    const started = ours(sight);
    if (!started) return unchanged("The controller was not started.");
    const where = `${describeInstalled(started)} on ${queue.schedd.host}`;
    if (started.state === "held") return unchanged(`${where} is held: ${started.holdReason ?? ""}`);
    if (holder?.installation === installation && report?.by === holder.id) {
      if (report.finished) return changed(`The controller runs as ${where}. ${report.summary}`);
      return unchanged(`${where} runs, and cannot do its work. It keeps trying. ${report.summary}`);
    }
    if (holder && holder.installation === undefined && ["running", "active"].includes(started.state)) {
      return changed(`The controller runs as ${where}, and stands by until ${describeHolder(holder)} ends.`);
    }
    return unsure(`No round has been made by ${where}, which is ${started.state}. See ${layout.log} and errors.txt.`);
  };
  const isSettled = (sight: Sight) => judge(sight).verdict !== "unsure";
  return judge(await watch(() => look(queue, layout, signal), isSettled, signal));
}
