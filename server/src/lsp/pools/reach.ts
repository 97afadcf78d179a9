import { URI } from "vscode-uri";
import { ensureUserSettingsFile } from "../../pools/settings/file";
import { EnsureSettingsFile } from "../protocol";
import type { Service } from "./service";

export function serveReach({ requests, settingsFile, env }: Service): void {
  // A workspace's file hides the user's, so editing that one would change nothing.
  requests.on(EnsureSettingsFile, () => ({ uri: URI.file(settingsFile() ?? ensureUserSettingsFile(env)).toString() }));
}
