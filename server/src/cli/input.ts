import { accessSync, constants, readFileSync, type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import { MAX_FILE_BYTES } from "../config/files";
import { decodeFile } from "../text/decode";
import { UserError } from "../text/errors";
import type { Source } from "../text/source";
import { cannotRead } from "../tools/file-error";

/** Looks at a path that the user named. Throws a UserError if it is missing or may not be read. */
export function readableFile(path: string): Stats {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path);
  } catch (error) {
    throw cannotRead(path, error);
  }
}

/** The whole of a file that the user named. */
export function readSource(path: string, mostBytes = MAX_FILE_BYTES): Source {
  const stats = readableFile(path);
  if (!stats.isFile()) throw new UserError(`${path} is not a regular file.`);
  if (stats.size > mostBytes)
    throw new UserError(`${path} is larger than ${mostBytes >> 20} MiB. Is it the right file?`);
  return { path: resolve(path), ...decodeFile(readFileSync(path)) };
}
