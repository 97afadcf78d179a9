/** Parsers for the numbers that options take. */
import { InvalidArgumentError } from "commander";

const MEBIBYTES = new Map(Object.entries({ "": 1, m: 1, g: 1024, t: 1024 ** 2 }));

export function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number of 1 or more.");
}

/** As `request_memory` is written. */
export function mebibytes(text: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?(?:([mgt])(?:i?b)?)?$/.exec(text.toLowerCase()) ?? [];
  if (amount === undefined) throw new InvalidArgumentError("Give MiB, or a size such as 256G.");
  return Math.ceil(Number(amount) * (MEBIBYTES.get(unit) ?? 1));
}
