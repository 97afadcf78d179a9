import { InvalidArgumentError } from "commander";

/** The tools read a count into 32 bits, and take one that is not positive to mean no limit. */
const MOST = 1_000_000;

export function countFrom(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= MOST) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${MOST}.`);
  };
}
