import type { Disposable } from "vscode";
import type { Server } from "../server";
import { registerSettingsFile } from "./settings-file";

export function registerReach(server: Server): Disposable[] {
  return registerSettingsFile(server);
}
