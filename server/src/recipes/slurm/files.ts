import { quoteWord } from "../../tools/shell";
import type { RecipeFile } from "../recipe";
import { executeNodeConfig } from "./condor-conf";
import { folderOf, slurmConfOf } from "./layout";
import { PORTS, type SlurmOptions } from "./options";
import admin from "./scripts/admin.sh";
import common from "./scripts/common.sh";
import helper from "./scripts/helper.sh";
import node from "./scripts/node.sh";
import pilot from "./scripts/pilot.sh";
import slurmd from "./scripts/slurmd.sh";
import start from "./scripts/start.sh";
import taskProlog from "./scripts/task-prolog.sh";
import { partName, slurmPart, wholeSlurmConf } from "./slurm-conf";

export const HEAD = "slurm-head";
export const EXECUTE_NODES = "execute-nodes";
const SHARED_FOLDER = "shared-folder";

type Unplaced = Omit<RecipeFile, "machine">;

const SYSTEM_SLURM_CONF = "/etc/slurm/slurm.conf";
const PROGRAM = 0o755;

export const sudoersPath = ({ name }: SlurmOptions) => `/etc/sudoers.d/poolkeeper-slurm-${name}`;

export function slurmFiles(options: SlurmOptions): RecipeFile[] {
  const folder = folderOf(options);
  const own = (name: string, text: string, purpose: string, mode?: number): Unplaced => {
    return { path: `${folder}/${name}`, text, purpose, ...(mode && { mode }) };
  };
  const on = (machine: string, files: Unplaced[]) => files.map((file) => ({ machine, ...file }));

  const everywhere = [
    ...slurmConfs(options),
    own("settings", scriptSettings(options), "Your answers, for the scripts."),
    own("common", common, "What the scripts share."),
  ];
  const forPilots = [
    own("pilot", pilot, "The HTCondor job.", PROGRAM),
    own("node", node, "Runs a Slurm node in a slot, and retires it.", PROGRAM),
    own("slurmd-control", slurmd, "Configures, starts and stops a node's slurmd."),
    own("task-prolog", taskProlog, "Tells each Slurm task which of the machine's GPUs are its own.", PROGRAM),
  ];
  const forController = own("admin", admin, "Drains, downs and deletes this guest's nodes.", PROGRAM);

  if (options.form === "single-user") {
    const starter = own("start", start, "Starts and stops your own munged and slurmctld.", PROGRAM);
    const files = on(SHARED_FOLDER, [...everywhere, ...forPilots, forController, starter]);
    return files.map((file) => ({ ...file, owner: options.account }));
  }

  const privilege: Unplaced[] = [
    own("helper", helper, `The one program that ${options.account} may run as root.`, PROGRAM),
    {
      path: sudoersPath(options),
      text: `${options.account} ALL=(root) NOPASSWD: ${folder}/helper\n`,
      purpose: `Lets ${options.account} run the helper.`,
      mode: 0o440,
    },
  ];
  const policy: Unplaced = {
    path: `/etc/condor/config.d/99-poolkeeper-slurm-${options.name}.conf`,
    text: executeNodeConfig(options),
    purpose: "Adds to the machine's policy what pilots need.",
    language: "config",
  };
  return [
    ...on(HEAD, [...everywhere, ...privilege, forController]),
    ...on(EXECUTE_NODES, [policy, ...everywhere, ...privilege, ...forPilots]),
  ];
}

function slurmConfs(options: SlurmOptions): Unplaced[] {
  const path = slurmConfOf(options) ?? SYSTEM_SLURM_CONF;
  const part = {
    path: path.replace(/[^/]+$/, partName(options)),
    text: slurmPart(options),
    purpose: "The guest's partition, and the placeholders that make its jobs wait for pilots.",
  };
  if (options.cluster === "existing") return [part];
  return [{ path, text: wholeSlurmConf(options), purpose: "The Slurm cluster." }, part];
}

function scriptSettings(options: SlurmOptions): string {
  const values = {
    guest: options.name,
    account: options.account,
    form: options.form,
    slurm_conf: slurmConfOf(options) ?? SYSTEM_SLURM_CONF,
    slurm_path: `${options.slurmPrefix}/sbin:${options.slurmPrefix}/bin`,
    known_features: Object.keys(options.features).join(" "),
    first_port: String(options.firstPort),
    last_port: String(options.firstPort + PORTS - 1),
  };
  const lines = Object.entries(values).map(([name, value]) => `${name}=${quoteWord(value)}\n`);
  return `# Written by Poolkeeper, version 1.\n${lines.join("")}`;
}
