import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../text/errors";
import { hasCode, messageOf } from "../errors";
import { userSettingsFile } from "./location";
import { parseSettings } from "./parse";
import { type Settings, SETTINGS_VERSION } from "./schema";

export const TEMPLATE = `{
  "version": ${SETTINGS_VERSION},
  // While this list is empty, the pool that this machine belongs to is shown as "local".
  "pools": [
    // { "name": "local" },
    // { "name": "campus", "collector": "cm.example.org" },
    // { "name": "remote", "ssh": "admin@ap.example.org" },
    // { "name": "partner", "collector": "cm.partner.example", "readOnly": true },
    // { "name": "friday", "snapshot": "snapshots/friday" },
  ]
}
`;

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
