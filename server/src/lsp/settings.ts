import path from "node:path";
import { messageOf } from "../pools/errors";
import { readSettings } from "../pools/settings/file";
import { findSettingsFile, userSettingsFile } from "../pools/settings/location";
import { type Settings, SETTINGS_VERSION } from "../pools/settings/schema";
import type { Watcher } from "./watcher";

interface Outcome {
  readonly settings: Settings;
  readonly fault?: { readonly file: string; readonly message: string };
}

const NONE: Settings = { version: SETTINGS_VERSION };

/** While the settings file is broken, as it is in the middle of an edit, its last good state counts. */
export class SettingsInEffect {
  private outcome: Outcome = { settings: NONE };
  private fresh = false;

  constructor(
    private readonly trustedFolders: readonly string[],
    private readonly env: NodeJS.ProcessEnv,
    private readonly watcher: Watcher,
  ) {}

  read(): Outcome {
    if (!this.fresh) this.outcome = this.load();
    this.fresh = true;
    return this.outcome;
  }

  forget(): void {
    this.fresh = false;
  }

  private load(): Outcome {
    const usersFile = userSettingsFile(this.env);
    this.watcher.watchFile(usersFile);
    for (const folder of this.trustedFolders) this.watcher.watchFile(path.join(folder, path.basename(usersFile)));
    const file = findSettingsFile(this.trustedFolders, this.env);
    if (file === undefined) return { settings: NONE };
    this.watcher.watchTarget(file);
    try {
      return { settings: readSettings(file) };
    } catch (error) {
      return { settings: this.outcome.settings, fault: { file, message: messageOf(error) } };
    }
  }
}
