import { type Command, InvalidArgumentError } from "commander";
import { formatRelease, NEWEST, OLDEST, parseRelease, type Release } from "../catalog/release";
import { findSettingsFile, readSettings } from "../pools/settings/file";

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

export function chooseRelease({ condorVersion, settings }: ReleaseOptions): Release {
  if (condorVersion !== undefined) return condorVersion;
  const file = settings ?? findSettingsFile([], process.env);
  return (file === undefined ? undefined : parseRelease(readSettings(file).condorVersion ?? "")) ?? NEWEST;
}
