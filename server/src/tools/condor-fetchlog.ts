import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";
import { notAccepted } from "./not-accepted";
import { ToolError } from "./tool-error";

/** The tool can only send a whole log, and by default one grows to 10 MB. */
const PATIENCE = 4;

/** The daemon that is asked. Any can hand over the logs of the others that share its configuration. */
export interface LogServer {
  readonly type: string;
  readonly name: string;
  readonly label: string;
}

/** `log` is a subsystem, such as STARTD, with any ending that its file has: STARTER.slot1_2. */
export function fetchLog(collector: string | undefined, server: LogServer, log: string): ToolCall<Uint8Array> {
  return {
    program: "condor_fetchlog",
    args: [...poolArguments(collector), `-${server.type}`, nameArgument(server.name), nameArgument(log)],
    effect: "reads",
    peer: server.label,
    patience: PATIENCE,
    parse: (output) => output,
    parseFailure({ stderr }) {
      if (/couldn't connect to daemon|server did not reply/.test(stderr)) throw notAccepted(server.label);
      if (/unable to access it|no log file by that name/.test(stderr)) {
        const cause = "Nothing has been written to it yet, or it goes to syslog.";
        throw new ToolError("failed", `There is no ${log} log that ${server.label} can open. ${cause}`);
      }
      return undefined;
    },
  };
}
