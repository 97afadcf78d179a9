/** The ends of files: a running job's from its sandbox, and any other from the host where the tools run. */
import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";
import { ToolError } from "./tool-error";

/** "elsewhere" if the job writes straight to its submitter's file, where the starter will not look. */
export function sandboxTail(
  collector: string | undefined,
  schedd: string,
  id: string,
  stream: "output" | "error",
  bytes: number,
): ToolCall<Uint8Array | "elsewhere"> {
  const which = stream === "error" ? ["-no-stdout", "-stderr"] : [];
  return {
    program: "condor_tail",
    args: [...poolArguments(collector), "-name", nameArgument(schedd), "-maxbytes", String(bytes), ...which, id],
    effect: "reads",
    peer: `the machine that runs ${id}`,
    parse: (output) => output,
    parseFailure({ status, stderr }) {
      if (stderr.includes("outside sandbox")) return "elsewhere";
      if (/is not authorized|Failed to send GET_JOB_CONNECT_INFO/.test(stderr)) {
        const cure = "Only its owner and the queue super users may look, and they need WRITE rights on the schedd.";
        throw new ToolError("denied", `The sandbox of ${id} is closed to you. ${cure}`);
      }
      if (status !== 1 || stderr.trim() !== "") return undefined;
      throw new ToolError("failed", `${id} is just starting or stopping. Try again in a moment.`);
    },
  };
}

/** `file` is absolute. */
export function fileTail(file: string, host: string, bytes: number): ToolCall<Uint8Array> {
  return {
    program: "tail",
    args: ["-c", String(bytes), "--", file],
    effect: "reads",
    peer: `the file system of ${host}`,
    parse: (output) => output,
    parseFailure({ status, stderr }) {
      if (status !== 1) return undefined;
      const cause = stderr.trim().split(": ").at(-1) ?? "";
      const cure = "Check that it is still there, and that your account may read it.";
      throw new ToolError("failed", `Cannot read ${file} on ${host}: ${cause}. ${cure}`);
    },
  };
}
