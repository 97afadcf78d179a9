/** The `printf` formats that `$INT()`, `$REAL()` and `$STRING()` take. */
import { exponential, fixed, general } from "../text/printf";

const CONVERSION = /%%|%([-+ #0]*)(\d{0,4})(?:\.([0-5]?\d?))?([hlL]*)([a-zA-Z])/g;

/** Nothing, unless the format has one conversion, and that suits the value. */
export function applyFormat(format: string, value: bigint | number | string): string | undefined {
  const results: (string | undefined)[] = [];
  const text = format.replace(
    CONVERSION,
    (whole, flags: string, width: string, precision: string | undefined, length: string, letter: string) => {
      if (whole === "%%") return "%";
      const digits = convert(value, letter, precision === undefined ? undefined : Number(precision), length, flags);
      results.push(digits);
      return pad(digits ?? "", Number(width), typeof value === "string" ? flags.replace(/[^-]/g, "") : flags);
    },
  );
  return results.length === 1 && results[0] !== undefined ? text : undefined;
}

function convert(
  value: bigint | number | string,
  letter: string,
  precision: number | undefined,
  length: string,
  flags: string,
) {
  if (typeof value === "string") return letter === "s" ? value.slice(0, precision) : undefined;
  const digits =
    typeof value === "number" ? real(value, letter, precision ?? 6) : integer(value, letter, precision, length, flags);
  if (digits === undefined) return undefined;
  const sign =
    digits.startsWith("-") || /[uoxX]/.test(letter) ? "" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  return sign + (/[A-Z]/.test(letter) ? digits.toUpperCase() : digits);
}

function real(value: number, letter: string, precision: number): string | undefined {
  if (!/[efg]/i.test(letter)) return undefined;
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
  return /e/i.test(letter)
    ? exponential(value, precision)
    : /f/i.test(letter)
      ? fixed(value, precision)
      : general(value, precision || 1);
}

function integer(value: bigint, letter: string, precision: number | undefined, length: string, flags: string) {
  const radix = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 }[letter];
  if (radix === undefined) return undefined;
  // Without `l`, C reads only an `int` of it.
  const bits = length.includes("l") ? 64 : 32;
  const read = /[di]/.test(letter) ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value);
  const prefix = read < 0n ? "-" : flags.includes("#") && read > 0n ? ({ 8: "0", 16: "0x" }[radix] ?? "") : "";
  return prefix + (read < 0n ? -read : read).toString(radix).padStart(precision ?? 0, "0");
}

function pad(text: string, width: number, flags: string): string {
  if (flags.includes("-")) return text.padEnd(width);
  if (!flags.includes("0")) return text.padStart(width);
  const [prefix = ""] = /^(?:[-+ ]|0x)?/i.exec(text) ?? [];
  return prefix + text.slice(prefix.length).padStart(width - prefix.length, "0");
}
