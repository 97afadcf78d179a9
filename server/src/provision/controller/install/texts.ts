/** The files of an installation. */
import { SETTINGS_VERSION, type Settings } from "../../../pools/settings/schema";
import { UserError } from "../../../text/errors";
import { quoteWord, toShell } from "../../../tools/shell";
import type { NodeHost } from "../../../tools/node-host";
import type { Duty, Tag } from "../../duty";
import { dutyName, tagLines } from "../../tags";
import { INSTALLATION } from "../lease/holder";
import { type Layout, layoutOf } from "./layout";

const WRITTEN_BY = "Written by poolkeeper controller install";
const HEADER = `${WRITTEN_BY}, format 1.`;

/** The hold codes FailedToCreateProcess and FailedToAccessUserAccount. */
const CANNOT_START = [6, 23];
const MOST_ERROR_BYTES = 1 << 20;

export const isOurs = (text: string) => text.includes(WRITTEN_BY);

export const jobTag = (tag: Tag): Tag => ({ ...tag, kind: "controller", name: dutyName(tag) });

interface Entry {
  readonly name: string;
  readonly ssh?: string;
  readonly manager?: string;
}

/** The one duty and its pools, as they look from the host that the pool's `ssh` leads to. */
export function settingsText(settings: Settings, { tag, pool, otherPools = [] }: Duty, schedd: string): string {
  const entries = (settings as unknown as Partial<Record<string, readonly Entry[]>>)[tag.kind];
  const entry = entries?.find(({ name }) => name === tag.name);
  if (!entry) throw new UserError(`The settings no longer list ${dutyName(tag)}. Add it again.`);
  const { ssh, ...localPool } = pool.settings;
  const fromThere = (target: string | undefined) => (target === ssh ? undefined : target);
  const others = otherPools.map(({ name, settings: other }) => {
    if (ssh === undefined || (other.ssh ?? other.collector) !== undefined)
      return { ...other, ssh: fromThere(other.ssh) };
    throw new UserError(
      `Pool ${name} is this machine's own, which means another pool on ${ssh}. Give it a "collector".`,
    );
  });
  // With none, tokens would be minted where the VM pool's tools run.
  const manager = others.every((other) => other.ssh === undefined) ? fromThere(entry.manager) : entry.manager;
  const translated = {
    version: SETTINGS_VERSION,
    condorVersion: settings.condorVersion,
    controller: settings.controller,
    pools: [localPool, ...others],
    [tag.kind]: [{ ...entry, pool: pool.name, schedd, ssh: fromThere(entry.ssh), manager }],
  };
  return `// ${HEADER} It is read in every round.\n${JSON.stringify(translated, undefined, 2)}\n`;
}

/** Neither the schedd nor systemd gives a program the environment of a login, so this brings what the tools need. */
export function startText(layout: Layout, node: string, { home, env }: NodeHost, installation: string): string {
  const variables = Object.entries({ HOME: home, ...env, [INSTALLATION]: installation });
  const args = [layout.bundle, "run", "--settings", layout.settings, "--format", "json", "--log", layout.log];
  return [
    "#!/bin/sh",
    `# ${HEADER}`,
    ...variables.map(([name, value]) => `export ${name}=${quoteWord(value)}`),
    `errors=${quoteWord(layout.errors)}`,
    // A program that fails at once is started again for ever.
    `if [ -f "$errors" ] && [ $(wc -c <"$errors") -gt ${MOST_ERROR_BYTES} ]; then mv -f "$errors" "$errors.1"; fi`,
    `exec ${toShell({ program: node, args })} 2>>"$errors"\n`,
  ].join("\n");
}

/** The schedd runs it itself, so it takes no slot, and starts it again whenever it ends. */
export function submitText(tag: Tag, { folder, start }: Layout): string {
  const literal = (path: string) => path.replaceAll("$", () => "$(DOLLAR)");
  return [
    "universe = scheduler",
    `executable = ${literal(start)}`,
    `initialdir = ${literal(folder)}`,
    `batch_name = poolkeeper-controller-${dutyName(tag)}`,
    "on_exit_remove = false",
    // It is held if its account or home folder cannot be reached, as can happen just after a boot.
    `periodic_release = member(HoldReasonCode, {${CANNOT_START.join(", ")}}) && time() - EnteredCurrentStatus > 10`,
    "kill_sig = SIGTERM",
    "notification = never",
    ...tagLines(jobTag(tag)),
    "queue\n",
  ].join("\n");
}

export function unitText(tag: Tag): string {
  return [
    `# ${HEADER} Put your changes in a drop-in: systemctl --user edit`,
    "[Unit]",
    `Description=Poolkeeper's controller for ${dutyName(tag)}`,
    "StartLimitIntervalSec=0",
    "",
    "[Service]",
    // Through the shell, since systemd refuses some characters in a program's path that a home folder may have.
    `ExecStart=/bin/sh "${layoutOf(tag, "%h").start}"`,
    "Restart=always",
    "RestartSec=10",
    // The controller ends its own tools, and then needs one more to give back its lease.
    "KillMode=mixed",
    "TimeoutStopSec=30",
    "",
    "[Install]",
    "WantedBy=default.target\n",
  ].join("\n");
}
