import { ToolError } from "./tool-error";

/** For the admin tools, which do not tell a denial from a refused connection. */
export function notAccepted(peer: string): ToolError {
  const cure = "Check that you have ADMINISTRATOR rights there, and that it is up.";
  return new ToolError("denied", `The request was not accepted by ${peer}. ${cure}`);
}
