import { type Release, releaseIn } from "../catalog/release";
import type { Host } from "../classad/run";
import { readSettings } from "../pools/settings/file";
import type { CheckSettings } from "../rules/config";
import { systemHost } from "../tools/system-host";

/** The release that the files are for, and the site's own names and levels. */
export interface Judge {
  readonly host: Host;
  readonly settings?: CheckSettings;
}

export function judgeBy(settingsFile: string | undefined, release?: Release): Judge {
  const settings = settingsFile === undefined ? undefined : readSettings(settingsFile);
  return { host: systemHost(release ?? releaseIn(settings)), settings };
}
