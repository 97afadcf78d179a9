import { accessSync, constants, type Stats, statSync } from "node:fs";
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
