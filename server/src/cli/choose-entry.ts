/** Picks one entry of a list in the settings, for the commands of one kind of duty. */
import type { Command } from "commander";
import { loadPools, type Pool } from "../pools/pool";
import { readSettings } from "../pools/settings/file";
import { findSettingsFile } from "../pools/settings/location";
import type { Settings } from "../pools/settings/schema";
import { UsageError, UserError } from "../text/errors";
import type { Logins } from "../tools/ssh/logins";
import { formatOption } from "./output";
import type { PoolOptions } from "./pools/pool-options";
import { terminalLogins } from "./pools/reach/prompt";

export interface EntryOptions extends PoolOptions {
  readonly name?: string;
}

export interface EntryKind<Opened> {
  readonly list: "slurm" | "vms" | "interactive";
  /** "Slurm cluster" */
  readonly noun: string;
  /** The recipe that writes an entry. */
  readonly recipe: string;
  open(settings: Partial<Settings>, pools: readonly Pool[], env: NodeJS.ProcessEnv, logins: Logins): Opened[];
}

export function withEntryOptions({ list }: EntryKind<unknown>, command: Command): Command {
  return command
    .option("--name <name>", `the entry of "${list}" in the settings, if there are several`)
    .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc")
    .addOption(formatOption("text", "json"));
}

export function chooseEntry<Opened>(kind: EntryKind<Opened>, options: EntryOptions): Opened {
  const { list, noun, recipe } = kind;
  const { env } = process;
  const file = options.settings ?? findSettingsFile([], env);
  const settings: Partial<Settings> = file === undefined ? {} : readSettings(file);
  const listed: readonly { name: string }[] = settings[list] ?? [];
  if (listed.length === 0)
    throw new UserError(`The settings list no ${noun}. "poolkeeper recipe ${recipe}" sets one up.`);
  const logins = terminalLogins(env);
  const named = listed.filter(({ name }) => name === (options.name ?? name));
  const [opened] =
    named.length === 1 ? kind.open({ ...settings, [list]: named }, loadPools(file, env, logins), env, logins) : [];
  if (opened) return opened;
  const cause = options.name === undefined ? `There are several ${noun}s.` : `There is no ${noun} "${options.name}".`;
  throw new UsageError(`${cause} Give --name one of: ${listed.map(({ name }) => name).join(", ")}.`);
}
