/** The parts of a pattern that stand for one byte: escapes and `[...]`. */
import {
  type ByteSet,
  complement,
  ESCAPE_CLASSES,
  inEitherCase,
  POSIX_CLASSES,
  range,
  setOf,
  union,
} from "./byte-sets";
import { type Cursor, InvalidPattern, unsupported } from "./syntax";

const CONTROL_ESCAPES = new Map(Object.entries({ a: 7, e: 27, f: 12, n: 10, r: 13, t: 9 }));

/** Reads what follows a backslash, if it is one byte or a set of them. */
export function escapedBytes(cursor: Cursor, caseless: boolean): number | ByteSet {
  const [, hex, bracedHex, bracedOctal, octal] =
    cursor.take(/x(?:([\da-fA-F]{1,2})|\{([\da-fA-F]+)\})|o\{([0-7]+)\}|([0-7]{1,3})/y) ?? [];
  const code = parseInt(hex ?? bracedHex ?? "", 16) || parseInt(bracedOctal ?? octal ?? "0", 8);
  if (code > 255) throw new InvalidPattern();
  if (hex ?? bracedHex ?? bracedOctal ?? octal) return code;

  const letter = cursor.next();
  const lower = letter.toLowerCase();
  if (lower === "p" || ESCAPE_CLASSES.has(lower)) {
    const set = setOf(ESCAPE_CLASSES.get(lower) ?? property(cursor, caseless));
    return letter === lower ? set : complement(set);
  }
  if (letter === "c") return cursor.next().toUpperCase().charCodeAt(0) ^ 64;
  const control = CONTROL_ESCAPES.get(letter);
  if (control === undefined && /[a-z]/i.test(letter)) throw new InvalidPattern();
  return control ?? letter.charCodeAt(0);
}

function property(cursor: Cursor, caseless: boolean): RegExp {
  const [, short, negated, long] = cursor.take(/([CLMNPSZ])|\{(\^?)([CLMNPSZ][a-z]?)\}/y) ?? [];
  const written = short ?? long ?? "";
  const category = caseless && /^L[lut]$/.test(written) ? "LC" : written;
  try {
    return new RegExp(`\\${negated ? "P" : "p"}{${category}}`, "u");
  } catch {
    return unsupported("\\p with anything but a general category");
  }
}

/** Reads what follows `[`. */
export function bracketClass(cursor: Cursor, caseless: boolean): ByteSet {
  // A POSIX class needs a second pair of brackets.
  if (cursor.take(/([:.=])[^\]]*\1\]/y)) throw new InvalidPattern();
  const negated = cursor.accept("^");
  const sets: ByteSet[] = [];
  do {
    const first = member(cursor, caseless);
    if (cursor.take(/-(?=[^\]])/y)) {
      const last = member(cursor, caseless);
      if (typeof first !== "number" || typeof last !== "number" || last < first) throw new InvalidPattern();
      sets.push(range(first, last));
    } else {
      sets.push(typeof first === "number" ? range(first) : first);
    }
  } while (!cursor.accept("]"));
  const set = caseless ? inEitherCase(union(sets)) : union(sets);
  return negated ? complement(set) : set;
}

function member(cursor: Cursor, caseless: boolean): number | ByteSet {
  const [, negated, name] = cursor.take(/\[:(\^?)(\w*):\]/y) ?? [];
  if (name !== undefined) {
    const members = POSIX_CLASSES.get(caseless && /lower|upper/.test(name) ? "alpha" : name);
    if (!members) throw new InvalidPattern();
    return negated ? complement(setOf(members)) : setOf(members);
  }
  if (cursor.accept("\\b")) return 8;
  return cursor.accept("\\") ? escapedBytes(cursor, caseless) : cursor.next().charCodeAt(0);
}
