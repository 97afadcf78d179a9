import { messageOf } from "../../pools/errors";
import { UserError } from "../../text/errors";

/** Even a bug ends only the round that met it. */
export function describeFailure(error: unknown): string {
  if (error instanceof UserError) return error.message;
  // The deeper frames differ from round to round, and the log would then repeat the error each time.
  const place = error instanceof Error ? /^\s+(at .*)/m.exec(error.stack ?? "")?.[1] : undefined;
  return `This is a bug in Poolkeeper: ${messageOf(error)}${place === undefined ? "" : `\n${place}`}`;
}
