import { LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { UserError } from "../text/errors";

/** A UserError reaches the editor in its own words. The protocol library reports any other as a fault. */
export function passedOn(error: unknown): unknown {
  return error instanceof UserError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
}
