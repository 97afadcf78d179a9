import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";
import { ToolError } from "./tool-error";

export interface Reassignment {
  readonly collector: string | undefined;
  readonly schedd: string;
  /** `CLUSTER.PROC`, as are the victims. */
  readonly job: string;
  readonly victims: readonly string[];
}

/**
 * Gives the schedd's refusal, by the job's id, if there was one. Success means only that the victims are being killed:
 * nothing has checked that the job can use their slots.
 */
export function reassignSlots({
  collector,
  schedd,
  job,
  victims,
}: Reassignment): ToolCall<ReadonlyMap<string, string>> {
  return {
    program: "condor_now",
    args: [...poolArguments(collector), "-name", nameArgument(schedd), job, ...victims],
    effect: "changes",
    peer: `the schedd ${schedd}`,
    parse: () => new Map(),
    parseFailure({ stderr }) {
      const words = /^Unable to reassign slot: (.*?)\.*$/m.exec(stderr)?.[1];
      if (words === undefined) return undefined;
      if (words.includes("failed to receive")) {
        throw new ToolError(
          "cut-off",
          `The request was sent, but the schedd ${schedd} did not confirm it. Check its log.`,
        );
      }
      return new Map([[job, `condor_now was refused: ${words}.`]]);
    },
  };
}
