import { readFileSync, statSync } from "node:fs";
import { MAX_FILE_BYTES } from "../config/files";
import { UserError } from "../text/errors";
import { cannotRead } from "../tools/file-error";

/** Reads a file that the user named, whole. */
export function readInput(path: string): Uint8Array {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new UserError(`${path} is not a regular file.`);
    if (stats.size > MAX_FILE_BYTES)
      throw new UserError(`${path} is larger than ${MAX_FILE_BYTES >> 20} MiB. Is it the right file?`);
    return readFileSync(path);
  } catch (error) {
    throw cannotRead(path, error);
  }
}
