import { fromByteString, lowerAscii, toByteString } from "../../text/bytes";
import { toInt32, toText } from "../convert";
import { compareIgnoringCase, compareStrings } from "../operators/comparison";
import type { Run } from "../run";
import { ERROR, List, UNDEFINED, type Value } from "../value";
import { type Builtin, type Builtins, eager, ofStrings, textsOf, unary, valuesOf } from "./builtin";

export const STRINGS: Builtins = {
  strcat: eager((args, run) => {
    let text = "";
    for (const part of textsOf(args, run)) {
      if (typeof part === "symbol") return part;
      text += toByteString(part);
    }
    return fromByteString(text);
  }),

  join: eager((args, run, scope) => {
    const last = args.at(-1);
    if (args.length > 2 || !(last instanceof List)) return join(args, run);
    return join([args.length === 2 ? (args[0] ?? "") : "", ...valuesOf(last, run, scope)], run);
  }),

  toLower: ofText(lowerAscii),
  toUpper: ofText((text) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase())),
  strcmp: comparingText((a, b) => BigInt(compareStrings(a, b))),
  stricmp: comparingText((a, b) => BigInt(compareIgnoringCase(a, b))),

  substr: eager((args) => {
    const [text, offset, length] = args;
    if (args.includes(UNDEFINED)) return UNDEFINED;
    if (typeof text !== "string" || typeof offset !== "bigint") return ERROR;
    if (length !== undefined && typeof length !== "bigint") return ERROR;
    const rest = toByteString(text).slice(toInt32(offset));
    return fromByteString(length === undefined ? rest : rest.slice(0, toInt32(length)));
  }),

  split: ofStrings(([text = "", separators = ", \t"], run) => {
    // An item takes far more memory than its bytes.
    run.spend(text.length * 2);
    return List.of(split(toByteString(text), new Set(toByteString(separators))).map(fromByteString));
  }),
  splitUserName: ofStrings(([name = ""]) => List.of(splitAtSign(name) ?? [name, ""])),
  splitSlotName: ofStrings(([name = ""]) => List.of(splitAtSign(name) ?? ["", name])),
};

function ofText(apply: (text: string) => Value): Builtin {
  return unary((value) => {
    const text = toText(value);
    return typeof text === "symbol" ? text : apply(text);
  });
}

/** Both arguments are made strings. Here undefined beats error. */
export function comparingText(compare: (a: string, b: string) => Value): Builtin {
  return eager((args, run) => {
    const [a, b] = textsOf(args, run);
    if (typeof a === "string" && typeof b === "string") return compare(a, b);
    return args.includes(UNDEFINED) ? UNDEFINED : ERROR;
  });
}

function join(args: readonly Value[], run: Run): Value {
  const [separator = "", ...parts] = textsOf(args, run);
  if (separator === ERROR || parts.includes(ERROR)) return ERROR;
  const present = parts.filter((part) => typeof part === "string");
  if (present.length === 0 && args.includes(UNDEFINED)) return UNDEFINED;
  let text = "";
  for (const part of present) {
    // No separator follows leading parts that are empty.
    const next = (text !== "" && typeof separator === "string" ? separator : "") + part;
    run.spendOn(next);
    text += next;
  }
  return fromByteString(toByteString(text));
}

/** A separator that is no blank gives an empty item when it comes twice with nothing between. */
function split(text: string, separators: ReadonlySet<string>): string[] {
  const items: string[] = [];
  let start = 0;
  let lastMark: string | undefined;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (!separators.has(character)) continue;
    if (at > start || character === lastMark) items.push(text.slice(start, at));
    if (!/[ \t-\r]/.test(character)) lastMark = character;
    start = at + 1;
  }
  return start < text.length ? [...items, text.slice(start)] : items;
}

function splitAtSign(name: string): string[] | undefined {
  const at = name.indexOf("@");
  return at < 0 ? undefined : [name.slice(0, at), name.slice(at + 1)];
}
