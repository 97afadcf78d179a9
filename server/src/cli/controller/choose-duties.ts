import { findSettingsFile, userSettingsFile } from "../../pools/settings/location";
import { loadDuties } from "../../provision/duties";
import type { Duty } from "../../provision/duty";
import { dutyName } from "../../provision/tags";
import { UsageError, UserError } from "../../text/errors";
import type { Logins } from "../../tools/ssh/logins";

const CURE = 'Add an entry to a list such as "slurm": "poolkeeper recipe" writes one.';

export function settingsFileOf({ settings }: { readonly settings?: string }): string {
  const file = settings ?? findSettingsFile([], process.env);
  if (file !== undefined) return file;
  throw new UserError(`There is nothing to maintain: ${userSettingsFile(process.env)} does not exist. ${CURE}`);
}

/** The one that is named, as "slurm/physics" or "physics", else all. */
export function chooseDuties(file: string, logins: Logins, name?: string): readonly Duty[] {
  const { duties } = loadDuties(file, process.env, logins);
  if (duties.length === 0) throw new UserError(`${file} lists nothing to maintain. ${CURE}`);
  const chosen = duties.filter(({ tag }) => name === undefined || name === tag.name || name === dutyName(tag));
  if (chosen.length === 0) throw new UsageError(`The settings list no "${name ?? ""}". ${advice(duties)}`);
  return chosen;
}

export function chooseDuty(file: string, logins: Logins, name?: string): Duty {
  const duties = chooseDuties(file, logins, name);
  const [only, other] = duties;
  if (only && !other) return only;
  throw new UsageError(`The settings list several things to maintain. ${advice(duties)}`);
}

const advice = (duties: readonly Duty[]) => `Name one of: ${duties.map(({ tag }) => dutyName(tag)).join(", ")}.`;
