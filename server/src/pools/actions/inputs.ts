/** What several actions ask for. */
import { UserError } from "../../text/errors";
import type { TypedInput } from "./offer";

export const REASON: TypedInput<string> = {
  help: "why, for whoever looks later",
  prompt: "The reason, for whoever looks later. It may be left empty.",
  optional: true,
  read: (text) => text,
};

export const SPEEDS = {
  graceful: { label: "Graceful", description: "Jobs get their retirement time, if they have any" },
  quick: { label: "Quick", description: "Jobs are told to stop now, and get time to do so" },
  fast: { label: "Fast", description: "Jobs are killed now" },
};

/** Reads a plain decimal that `fits`. */
export function readNumber(rule: string, fits: (value: number) => boolean): (text: string) => number {
  return (text) => {
    if (/^\s*[+-]?\d+(\.\d+)?(e[+-]?\d+)?\s*$/i.test(text) && fits(Number(text))) return Number(text);
    throw new UserError(rule);
  };
}
