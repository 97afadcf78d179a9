import { type Command, InvalidArgumentError } from "commander";
import { formatRelease, NEWEST, OLDEST, parseRelease, type Release } from "../catalog/release";
import { findSettingsFile } from "../pools/settings/location";

export interface ReleaseOptions {
  readonly condorVersion?: Release;
  readonly settings?: string;
}

export function withReleaseOption(command: Command): Command {
  const description = `the HTCondor release to judge by (default: the settings', else ${formatRelease(NEWEST)})`;
  return command.option("--condor-version <version>", description, (text) => {
    const version = parseRelease(text);
    if (version !== undefined && version >= OLDEST) return version;
    throw new InvalidArgumentError(`Give a version such as 24.0.3, from ${formatRelease(OLDEST)} on.`);
  });
}

export async function chooseRelease({ condorVersion, settings }: ReleaseOptions): Promise<Release> {
  if (condorVersion !== undefined) return condorVersion;
  const file = settings ?? findSettingsFile([], process.env);
  if (file === undefined) return NEWEST;
  const { readSettings } = await import("../pools/settings/file");
  return parseRelease(readSettings(file).condorVersion ?? "") ?? NEWEST;
}
