import { toByteString } from "../../text/bytes";
import { ERROR, UNDEFINED } from "../value";
import { type Builtin, type Builtins, eager, textsOf } from "./builtin";
import { comparingText } from "./strings";

export const VERSIONS: Builtins = {
  versioncmp: comparingText((a, b) => BigInt(compareVersions(a, b))),
  versionLT: relation("versionLT", (order) => order < 0),
  versionLE: relation("versionLE", (order) => order <= 0),
  versionEQ: relation("versionEQ", (order) => order === 0),
  versionGE: relation("versionGE", (order) => order >= 0),
  versionGT: relation("versionGT", (order) => order > 0),
  version_in_range: eager((args, run) => {
    const [version, oldest, newest] = textsOf(args, run);
    if (oldest === UNDEFINED || newest === UNDEFINED) return UNDEFINED;
    if (typeof version !== "string" || typeof oldest !== "string" || typeof newest !== "string") return ERROR;
    return compareVersions(oldest, version) <= 0 && compareVersions(version, newest) <= 0;
  }),
};

/** Alone among the functions, these work only when their name is written in exactly this case. */
function relation(spelling: string, holds: (order: number) => boolean): Builtin {
  return (call, compile) =>
    comparingText((a, b) => (call.name.text === spelling ? holds(compareVersions(a, b)) : ERROR))(call, compile);
}

/** Orders by the first difference. If that is inside a number, more leading zeros sort first, then fewer digits. */
function compareVersions(left: string, right: string): number {
  const [a, b] = [toByteString(left), toByteString(right)];
  if (a === b) return 0;
  let at = 0;
  while (a[at] === b[at]) at++;
  const byByte = signedByte(a, at) - signedByte(b, at);

  let start = at;
  while (/\d/.test(a.charAt(start - 1))) start--;
  const [first, second] = [numberAt(a, start), numberAt(b, start)];
  if (first.length === 0 || second.length === 0) return byByte;
  if (first.zeros > 0 || second.zeros > 0) return second.zeros - first.zeros || byByte;
  return first.length - second.length || byByte;
}

function numberAt(text: string, start: number): { length: number; zeros: number } {
  const [number = "", zeros = ""] = /^(0*)\d+/.exec(text.slice(start)) ?? [];
  return { length: number.length, zeros: zeros.length };
}

function signedByte(text: string, at: number): number {
  return (text.charCodeAt(at) << 24) >> 24;
}
