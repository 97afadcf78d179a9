import type { Command } from "commander";
import { loadPools } from "../../pools/pool";
import { readSettings } from "../../pools/settings/file";
import { findSettingsFile } from "../../pools/settings/location";
import type { Settings } from "../../pools/settings/schema";
import { type Guest, openGuests } from "../../provision/slurm/guest";
import { UsageError, UserError } from "../../text/errors";
import { formatOption } from "../output";
import type { PoolOptions } from "../pools/pool-options";
import { terminalLogins } from "../pools/reach/prompt";

export interface GuestOptions extends PoolOptions {
  readonly name?: string;
}

export function withGuestOptions(command: Command): Command {
  return command
    .option("--name <name>", 'the entry of "slurm" in the settings, if there are several')
    .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc")
    .addOption(formatOption("text", "json"));
}

export function chooseGuest({ name, settings }: GuestOptions): Guest {
  const { env } = process;
  const file = settings ?? findSettingsFile([], env);
  const { slurm: listed = [], controller }: Partial<Settings> = file === undefined ? {} : readSettings(file);
  if (listed.length === 0)
    throw new UserError('The settings list no Slurm cluster. "poolkeeper recipe slurm" sets one up.');
  const logins = terminalLogins(env);
  const slurm = listed.filter((entry) => entry.name === (name ?? entry.name));
  const [guest] =
    slurm.length === 1 ? openGuests({ slurm, controller }, loadPools(file, env, logins), env, logins) : [];
  if (guest) return guest;
  const cause = name === undefined ? "There are several Slurm clusters." : `There is no Slurm cluster "${name}".`;
  throw new UsageError(`${cause} Give --name one of: ${listed.map((entry) => entry.name).join(", ")}.`);
}
