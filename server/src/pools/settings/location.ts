import { existsSync } from "node:fs";
import path from "node:path";
import { configFolder } from "../user-folders";

const FILE_NAME = "poolkeeper.jsonc";

export function userSettingsFile(env: NodeJS.ProcessEnv): string {
  return path.join(configFolder(env), FILE_NAME);
}

/** The first file in `trustedFolders`, else the user's own, if there is one. Never the current folder's. */
export function findSettingsFile(trustedFolders: readonly string[], env: NodeJS.ProcessEnv): string | undefined {
  const places = [...trustedFolders.map((folder) => path.join(folder, FILE_NAME)), userSettingsFile(env)];
  return places.find((file) => existsSync(file));
}
