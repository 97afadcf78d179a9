import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";
import { ToolError } from "./tool-error";

export interface Submission {
  readonly collector: string | undefined;
  readonly schedd: string;
  /** What the outcome calls it. */
  readonly target: string;
  readonly text: Uint8Array;
  /** Where relative paths start. */
  readonly folder: string | undefined;
  /** Send the input files to the schedd, which cannot see them. */
  readonly spool: boolean;
  /** Set before the text is read. */
  readonly macros: Readonly<Record<string, string>>;
  /** Have it print "submitted to cluster N". Told to read "-", it prints the jobs' whole ads instead. */
  readonly receipt?: boolean;
}

const MOST_LINES = 8;
/** After these the jobs are in the queue, or may be. */
const TOO_LATE = /Failed to spool job files|Failed to commit job submission into the queue\.\s*$/;
/** Failures on the way to the schedd, which every tool has. The rest are about the file. */
const NOT_REACHED = /SECMAN:|CEDAR:|AUTHENTICATE:|Can't find address|unknown host/;

/** Gives why it was refused, by target, if it was. */
export function submitJobs(submission: Submission): ToolCall<ReadonlyMap<string, string>> {
  const { collector, schedd, target, text, folder, spool, macros, receipt } = submission;
  const assignments = Object.entries(macros).map(([name, value]) => `${name}=${value}`);
  return {
    program: "condor_submit",
    args: [
      ...poolArguments(collector),
      spool ? "-remote" : "-name",
      nameArgument(schedd),
      ...assignments,
      ...(receipt ? [] : ["-"]),
    ],
    input: text,
    folder,
    effect: "changes",
    peer: `the schedd ${schedd}`,
    parse: () => new Map(),
    parseFailure({ status, stderr }) {
      const lines = stderr.split("\n").filter((line) => line.trim() !== "");
      const words = `condor_submit said: ${lines.slice(-MOST_LINES).join("\n")}`;
      if (TOO_LATE.test(stderr)) throw new ToolError("cut-off", `The submission broke off near its end.\n${words}`);
      if (typeof status === "string" || NOT_REACHED.test(stderr)) return undefined;
      return new Map([[target, `Nothing was queued. Mend the cause, and submit again.\n${words}`]]);
    },
  };
}
