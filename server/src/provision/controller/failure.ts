import { messageOf } from "../../pools/errors";
import { UserError } from "../../text/errors";

/** Even a bug ends only the round that met it. */
export function describeFailure(error: unknown): string {
  if (error instanceof UserError) return error.message;
  return `This is a bug in Poolkeeper: ${(error instanceof Error ? error.stack : undefined) ?? messageOf(error)}`;
}
