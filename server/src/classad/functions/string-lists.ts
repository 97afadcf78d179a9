/** Lists written as one string, such as "a, b, c". */
import { type Release, release } from "../../catalog/release";
import { fromByteString, lowerAscii, toByteString } from "../../text/bytes";
import { leadingNumber, truncate } from "../convert";
import { ERROR, UNDEFINED, type Value } from "../value";
import { type Builtin, type Builtins, eager, ofStrings } from "./builtin";
import { patternFor } from "./patterns";

const SEPARATORS = ", ";
const SEPARATORS_FOR_MEMBERS = ", \t\r\n";
/** HTCondor starts from C's FLT_MAX and FLT_MIN. The second is positive, so the largest of "-1, -2" is 0. */
const START_OF_MIN = 3.4028234663852886e38;
const START_OF_MAX = 1.1754943508222875e-38;

/** The feature releases 10.1 to 10.5 came before the change. */
const takesUndefined = (version: Release) =>
  version >= release(10, 6) || (version >= release(10, 0, 6) && version < release(10, 1));
const asWritten = (text: string) => text;
const total = (numbers: readonly number[]) => numbers.reduce((sum, number) => sum + number, 0);

type Search = (wanted: string, has: (item: string) => boolean, separators: string) => boolean;

const isMember: Search = (wanted, has) => has(wanted);

/** An empty string is a subset, but one of only separators is not. */
const isSubset: Search = (wanted, has, separators) => {
  const items = itemsOf(wanted, separators);
  return wanted === "" || (items.length > 0 && items.every(has));
};

export const STRING_LISTS: Builtins = {
  stringListSize: ofStrings(([list = "", separators]) => BigInt(itemsOf(list, separators).length)),
  stringListSum: summarizing(0, total),
  stringListAvg: summarizing(0, (numbers) => total(numbers) / numbers.length),
  stringListMin: summarizing(UNDEFINED, (numbers) => numbers.reduce((a, b) => (b < a ? b : a), START_OF_MIN)),
  stringListMax: summarizing(UNDEFINED, (numbers) => numbers.reduce((a, b) => (b > a ? b : a), START_OF_MAX)),
  stringListMember: searching(asWritten, isMember),
  stringListIMember: searching(lowerAscii, isMember),
  stringListSubsetMatch: searching(asWritten, isSubset),
  stringListISubsetMatch: searching(lowerAscii, isSubset),

  stringListsIntersect: ofStrings(
    ([a = "", b = "", separators = ""]) => {
      // This one alone does not trim its items.
      const others = new Set(cut(b, separators || SEPARATORS));
      return cut(a, separators || SEPARATORS).some((item) => others.has(item));
    },
    { passUndefined: true },
  ),

  stringList_regexpMember: ofStrings(([source = "", list = "", separators, options = ""], run) => {
    const pattern = patternFor(source, options.toLowerCase(), run);
    if (!pattern) return ERROR;
    const items = itemsOf(list, separators);
    return items.length === 0 ? UNDEFINED : items.some((item) => pattern.test(item, run));
  }),
};

/** The parts between any of the separators, leaving out empty ones. */
function cut(list: string, separators: string): string[] {
  const [bytes, marks] = [toByteString(list), new Set(toByteString(separators))];
  const parts: string[] = [];
  for (let start = 0, at = 0; at <= bytes.length; at++) {
    if (at < bytes.length && !marks.has(bytes.charAt(at))) continue;
    if (at > start) parts.push(fromByteString(bytes.slice(start, at)));
    start = at + 1;
  }
  return parts;
}

export function itemsOf(list: string, separators = SEPARATORS): string[] {
  return cut(list, separators).flatMap((part) => /[^ \t-\r](?:.*[^ \t-\r])?/s.exec(part) ?? []);
}

/** The result is an integer if every item is written as one, even for a mean. */
function summarizing(ofNothing: Value, summarize: (numbers: readonly number[]) => number): Builtin {
  return ofStrings(([list = "", separators]) => {
    const items = itemsOf(list, separators);
    const numbers = items.map(leadingNumber);
    if (!numbers.every((number) => number !== undefined)) return ERROR;
    if (items.length === 0) return ofNothing;
    return items.every((item) => /^[-+\d]+$/.test(item)) ? truncate(summarize(numbers)) : summarize(numbers);
  });
}

/** One undefined string counts as empty. Only two make the result undefined. Either used to be an error. */
function searching(fold: (text: string) => string, search: Search): Builtin {
  return eager((args, run) => {
    if (!args.every((arg) => typeof arg === "string" || arg === UNDEFINED)) return ERROR;
    if (args.includes(UNDEFINED) && !takesUndefined(run.host.release)) return ERROR;
    const [wanted, list, given] = args.map((arg) => (typeof arg === "string" ? arg : undefined));
    if (wanted === undefined && list === undefined) return UNDEFINED;
    const separators = given ?? SEPARATORS_FOR_MEMBERS;
    const items = new Set(itemsOf(list ?? "", separators).map(fold));
    return search(wanted ?? "", (item) => items.has(fold(item)), separators);
  });
}
