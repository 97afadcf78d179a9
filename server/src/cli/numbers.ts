/** Parsers for the numbers that options take. */
import { InvalidArgumentError } from "commander";
import { parseMebibytes } from "../text/mebibytes";

export function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number of 1 or more.");
}

export function mebibytes(text: string): number {
  const size = parseMebibytes(text);
  if (size === undefined) throw new InvalidArgumentError("Give MiB, or a size such as 256G.");
  return size;
}
