import { type Command, InvalidArgumentError } from "commander";
import { formatRelease, NEWEST, OLDEST, parseRelease, type Release, releaseIn } from "../catalog/release";
import { findSettingsFile } from "../pools/settings/location";
import type { Settings } from "../pools/settings/schema";

export interface ReleaseOptions {
  readonly condorVersion?: Release;
  readonly settings?: string;
}

export function withReleaseOption(
  command: Command,
  description = `the HTCondor release to judge by (default: the settings', else ${formatRelease(NEWEST)})`,
): Command {
  return command.option("--condor-version <version>", description, (text) => {
    const version = parseRelease(text);
    if (version !== undefined && version >= OLDEST) return version;
    throw new InvalidArgumentError(`Give a version such as 24.0.3, from ${formatRelease(OLDEST)} on.`);
  });
}

/** Nothing, if there is no settings file. Its reader is loaded only if there is. */
export async function loadSettings({ settings }: ReleaseOptions): Promise<Settings | undefined> {
  const file = settings ?? findSettingsFile([], process.env);
  return file === undefined ? undefined : (await import("../pools/settings/file")).readSettings(file);
}

export async function chooseRelease(options: ReleaseOptions): Promise<Release> {
  return options.condorVersion ?? releaseIn(await loadSettings(options));
}
