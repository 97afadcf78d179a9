import { getSystemErrorMap } from "node:util";
import { UserError } from "../text/errors";

/** Puts the system's refusal to read a file in plain words. Any other error comes back as it is. */
export function cannotRead(path: string, error: unknown): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new UserError(`Cannot read ${path}: ${reason}.`) : error;
}
