/** Why a drain cannot carry this reason unchanged, if so. */
export function flawIn(reason: string): string | undefined {
  // condor_status prints them raw, and so breaks every listing of the slots that is read by lines.
  if (/[^\P{Cc}\t]/u.test(reason)) return "holds a line break or another control character";
  // Arguments can only be passed as UTF-8. Our own arrive with U+FFFD in place of a stray byte.
  if (/[\p{Cs}\uFFFD]/u.test(reason)) return "is not valid UTF-8";
  return undefined;
}
