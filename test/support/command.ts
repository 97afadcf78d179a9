import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { temporaryFolder } from "./temporary-folder";

export const BUNDLE = fileURLToPath(new URL("../../dist/poolkeeper.js", import.meta.url));

/** Runs the built command in a new folder that holds `files`, with no HTCondor and no settings in reach. */
export function poolkeeper(args, { files = {}, input = "" } = {}) {
  const cwd = temporaryFolder(files);
  const options = { cwd, input, encoding: "utf8", env: { HOME: cwd, TZ: "UTC" } };
  const { status, stdout, stderr } = spawnSync(process.execPath, [BUNDLE, ...args], options);
  return { status, stdout, stderr, cwd };
}
