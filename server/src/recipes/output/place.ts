import { UserError } from "../../text/errors";
import type { RecipeFile } from "../recipe";

export const DEFAULT_MODE = 0o644;

/** A file's place within its machine's folder. `C:\condor\x` is at `C/condor/x`. */
export function placeOf({ path }: RecipeFile): string {
  const place = isWindowsPath(path) ? path.replace(":", "").replaceAll("\\", "/") : path;
  const parts = place.split("/").filter((part) => part !== "" && part !== ".");
  if (parts.length > 0 && parts.every(isPlainName)) return parts.join("/");
  throw new UserError(`${JSON.stringify(path)} cannot be a file's path. Give one without "..", ":" or "\\".`);
}

export function folderOf({ machine }: RecipeFile): string {
  if (/^\w[\w.-]*$/.test(machine)) return machine;
  throw new UserError(`${JSON.stringify(machine)} cannot name a folder. Use letters, digits, dots and dashes.`);
}

export function isWindowsPath(path: string): boolean {
  return /^[A-Za-z]:[\\/]/.test(path);
}

export function showMode(mode: number): string {
  return mode.toString(8).padStart(4, "0");
}

/** On no system does it lead anywhere else. */
function isPlainName(name: string): boolean {
  return !/^[. ]+$|[:\\\p{Cc}]/u.test(name);
}
