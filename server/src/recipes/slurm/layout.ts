/** Where the recipe puts things, and what it calls them. The controller finds them by the same rules. */
import type { SlurmSettings } from "../../pools/settings/slurm";
import { UserError } from "../../text/errors";
import type { CommandLine } from "../../tools/call";

type Guest = Pick<SlurmSettings, "name" | "form" | "folder">;

const LONGEST_REASON = 200;

export function folderOf({ name, form, folder }: Guest): string {
  if (form === "shared") return `/usr/local/libexec/poolkeeper/slurm-${name}`;
  if (folder === undefined) throw new UserError(`"${name}" is of the single-user form. Give its "folder".`);
  return folder.replace(/\/+$/, "");
}

/** What Slurm's tools need in SLURM_CONF. In the shared form they find their configuration by themselves. */
export function slurmConfOf(guest: Guest): string | undefined {
  return guest.form === "shared" ? undefined : `${folderOf(guest)}/etc/slurm.conf`;
}

export function nodeAdminCommand(
  guest: Guest,
  verb: "drain" | "down" | "delete",
  node: string,
  reason: string,
): CommandLine {
  const args = [verb, node, reason.replace(/[^ -~]/g, "?").slice(0, LONGEST_REASON) || "poolkeeper"];
  if (guest.form === "single-user") return { program: `${folderOf(guest)}/admin`, args };
  return { program: "sudo", args: ["-n", `${folderOf(guest)}/helper`, ...args] };
}
