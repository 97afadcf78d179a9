/** A job's arguments and environment, which are each one string. */
import { joinArguments, splitArguments, splitOldArguments } from "../arguments";
import { toInt32 } from "../convert";
import { compareStrings } from "../operators/comparison";
import { ERROR, List, UNDEFINED, type Value } from "../value";
import { type Builtins, eager, unary, valuesOf } from "./builtin";

const SEPARATORS = "!#$%&*+,-/:;<>?@^`|~\x1f";

export const JOB_STRINGS: Builtins = {
  argsToList: eager(([text, given]) => {
    const version = versionOf(given);
    if (!version || typeof text !== "string") return ERROR;
    const words = version === 1 ? splitOldArguments(text) : splitArguments(text);
    return words ? List.of(words) : ERROR;
  }),

  listToArgs: eager(([list, given], run, scope) => {
    const version = versionOf(given);
    if (!version || !(list instanceof List)) return ERROR;
    const words = [...valuesOf(list, run, scope)];
    if (!words.every((word) => typeof word === "string")) return ERROR;
    if (version === 2) return joinArguments(words);
    return words.some((word) => /[ \t\r\n]/.test(word)) ? ERROR : words.join(" ").replace(/^ +/, "");
  }),

  envV1ToV2: unary((text) => {
    if (typeof text !== "string") return text === UNDEFINED ? UNDEFINED : ERROR;
    // A leading punctuation mark names the separator.
    const separator = text !== "" && SEPARATORS.includes(text.charAt(0)) ? text.charAt(0) : ";";
    const entries = text.split("\n").flatMap((line) => line.split(separator));
    return environment(entries.map((entry) => entry.replace(/^[ \t\r]+/, "")).filter(Boolean));
  }),

  mergeEnvironment: eager((args) => {
    const each = args
      .filter((arg) => arg !== UNDEFINED)
      .map((arg) => (typeof arg === "string" ? splitArguments(arg) : undefined));
    return each.every((entries) => entries !== undefined) ? environment(each.flat()) : ERROR;
  }),
};

function versionOf(given: Value = 2n): number | undefined {
  return typeof given === "bigint" ? [1, 2].find((version) => version === toInt32(given)) : undefined;
}

/** Sorted by name, with the last of each. An entry without `=` is allowed only if the match will fill it in. */
function environment(entries: readonly string[]): Value {
  if (!entries.every((entry) => entry.indexOf("=") > 0 || (!entry.includes("=") && entry.includes("$$")))) return ERROR;
  const byName = new Map(entries.map((entry) => [entry.split("=", 1).join(""), entry]));
  return joinArguments([...byName].sort(([a], [b]) => compareStrings(a, b)).map(([, entry]) => entry));
}
