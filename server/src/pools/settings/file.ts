import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../text/errors";
import { hasCode, messageOf } from "../errors";
import { configFolder } from "../user-folders";
import { parseSettings } from "./parse";
import { type Settings, SETTINGS_VERSION } from "./schema";

const FILE_NAME = "poolkeeper.jsonc";

const TEMPLATE = `{
  "version": ${SETTINGS_VERSION},
  // While this list is empty, the pool that this machine belongs to is shown as "local".
  "pools": [
    // { "name": "local" },
    // { "name": "campus", "collector": "cm.example.org" },
    // { "name": "partner", "collector": "cm.partner.example", "readOnly": true },
    // { "name": "friday", "snapshot": "snapshots/friday" },
  ]
}
`;

export function userSettingsFile(env: NodeJS.ProcessEnv): string {
  return path.join(configFolder(env), FILE_NAME);
}

/** The first file in `trustedFolders`, else the user's own, if there is one. Never the current folder's. */
export function findSettingsFile(trustedFolders: readonly string[], env: NodeJS.ProcessEnv): string | undefined {
  const places = [...trustedFolders.map((folder) => path.join(folder, FILE_NAME)), userSettingsFile(env)];
  return places.find((file) => existsSync(file));
}

export function readSettings(file: string): Settings {
  let text: string;
  try {
    // Unlike readFileSync's decoding, this drops the byte order mark that Windows editors write.
    text = new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw new UserError(`Cannot read the settings file ${file}. Check its path and permissions.\n${messageOf(error)}`);
  }
  return parseSettings(text, file);
}

/** Creates the user's file from a template, unless it exists. */
export function ensureUserSettingsFile(env: NodeJS.ProcessEnv): string {
  const file = userSettingsFile(env);
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, TEMPLATE, { flag: "wx" });
  } catch (error) {
    if (!hasCode(error, "EEXIST") || !existsSync(file)) {
      throw new UserError(`Cannot create ${file}. Check the folder's permissions.\n${messageOf(error)}`);
    }
  }
  return file;
}
