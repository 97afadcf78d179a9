import { readFileSync, statSync } from "node:fs";
import { UserError } from "../text/errors";
import { cannotRead } from "../tools/file-error";

const MAX_BYTES = 16 << 20;

/** Reads a file that the user named, whole. */
export function readInput(path: string): Uint8Array {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new UserError(`${path} is not a regular file.`);
    if (stats.size > MAX_BYTES)
      throw new UserError(`${path} is larger than ${MAX_BYTES >> 20} MiB. Is it the right file?`);
    return readFileSync(path);
  } catch (error) {
    throw cannotRead(path, error);
  }
}
