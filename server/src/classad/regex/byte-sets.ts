/** Sets of bytes. HTCondor runs PCRE on bytes, with the classes of the C locale. */

/** 1 at the index of each member. */
export type ByteSet = Uint8Array;

function setWhere(has: (byte: number) => boolean): ByteSet {
  return new Uint8Array(256).map((_, byte) => Number(has(byte)));
}

export function setOf(members: RegExp): ByteSet {
  return setWhere((byte) => members.test(String.fromCharCode(byte)));
}

export const range = (first: number, last = first) => new Uint8Array(256).fill(1, first, last + 1);
export const complement = (set: ByteSet) => setWhere((byte) => !set[byte]);
export const union = (sets: readonly ByteSet[]) => setWhere((byte) => sets.some((set) => set[byte]));

export function inEitherCase(set: ByteSet): ByteSet {
  const isLetter = (byte: number) => (byte | 32) >= 97 && (byte | 32) <= 122;
  return setWhere((byte) => set[byte] === 1 || (isLetter(byte) && set[byte ^ 32] === 1));
}

/** By the letter after the backslash. Its capital is the complement. */
export const ESCAPE_CLASSES = new Map(
  Object.entries({ d: /\d/, w: /\w/, s: /[ \t-\r]/, h: /[ \t\xa0]/, v: /[\n-\r\x85]/ }),
);

export const POSIX_CLASSES = new Map(
  Object.entries({
    alnum: /[a-zA-Z\d]/,
    alpha: /[a-zA-Z]/,
    ascii: /[^\x80-\xff]/,
    blank: /[ \t]/,
    cntrl: /[^ -~\x80-\xff]/,
    digit: /\d/,
    graph: /[!-~]/,
    lower: /[a-z]/,
    print: /[ -~]/,
    punct: /[!-/:-@[-`{-~]/,
    space: /[ \t-\r]/,
    upper: /[A-Z]/,
    word: /\w/,
    xdigit: /[a-fA-F\d]/,
  }),
);
