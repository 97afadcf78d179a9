import type { ClassAd } from "../classad/ad";
import { adsParser } from "./ads-parser";
import { nameArgument, poolArguments, type Selection, selectionArguments } from "./arguments";
import type { Exit, ToolCall } from "./call";
import { type FailureKind, ToolError } from "./tool-error";

/** How many jobs a constraint is tried on. Left to itself, a schedd of 25.x reads all the history that it has. */
export const HISTORY_SCANNED = 10_000;

/** condor_history words its failures like no other tool, and most of its messages have several causes. */
const FAILURES: readonly (readonly [RegExp, FailureKind, (peer: string) => string])[] = [
  [
    /Unable to locate remote/,
    "unknown-name",
    (peer) => `Cannot find ${peer}. Check its name, that the collector is up, and that you have a token for the pool.`,
  ],
  [
    /Unable to send (history command|request)/,
    "unreachable",
    (peer) => `Cannot reach ${peer}. Check that it is running, and that you have READ rights there.`,
  ],
  [
    /history has been disabled|undefined in remote configuration/,
    "failed",
    (peer) => `No history is offered by ${peer}. Check HISTORY and HISTORY_HELPER_MAX_CONCURRENCY there.`,
  ],
  [
    /Failed to receive remote ad|failed receive EOM|do not agree on number|parse errors on history/,
    "cut-off",
    (peer) => `The history of ${peer} did not arrive whole. Check its log, and its history file.`,
  ],
];

/** The latest jobs to have left a schedd's queue, newest first. */
export function scheddHistory(
  collector: string | undefined,
  schedd: string,
  selection: Selection,
  limit: number,
): ToolCall<ClassAd[]> {
  const program = "condor_history";
  const peer = `the schedd ${schedd}`;
  const bounds = ["-limit", String(limit), "-scanlimit", String(Math.max(limit, HISTORY_SCANNED))];
  return {
    program,
    args: [...poolArguments(collector), "-name", nameArgument(schedd), ...bounds, ...selectionArguments(selection)],
    effect: "reads",
    peer,
    parse: adsParser(program),
    parseFailure({ stderr }: Exit) {
      const [, kind, explain] = FAILURES.find(([pattern]) => pattern.test(stderr)) ?? [];
      if (!kind || !explain) return undefined;
      throw new ToolError(kind, `${explain(peer)}\n${program} said: ${stderr.trim().replace(/\s+/g, " ")}`);
    },
  };
}
