import { words } from "../support/dice.mjs";

const LONGEST = 100_000;
const LINE = /[^\n]+\n?/g;

const NUMBERS = words`0 -1 00 0x7f .5 1e9 1e999 255 65536 2147483648 999999999 9223372036854775808 NaN`;
const MARKS = [..."\"'\\()[]{},;:=#@$%*?.-+<>|&/ \t\r\n\0", "\\\n", "\r\n", "\n\n"];
/** As UTF-8, and then bytes that are none. */
const ODD_BYTES = [
  ...["\u{feff}", "\u{a0}", "\u{2028}", "İ", "ß", "“", "😀"].map((text) => Buffer.from(text).toString("latin1")),
  ...["\xff\xfe", "\xfe\xff", "\xe9", "\xed\xa0\x80", "\xf0\x9f"],
];
/** What a plain object would answer to, were it used as a table. */
const INHERITED = words`__proto__ constructor toString valueOf`;

/** Damages `text` a few times over, with parts of `donor` too. Both are bytes, held as Latin-1. */
export function mutate(dice, text, donor) {
  const one = (pattern, within) => dice.pick([...within.matchAll(pattern)]) ?? { 0: "", index: 0 };
  const word = () => dice.pick([() => one(/[\w.]+/g, dice.pick([text, donor]))[0], () => dice.pick(INHERITED)]);
  const replace = (pattern, change) => {
    const { 0: found, index } = one(pattern, text);
    return text.slice(0, index) + change(found) + text.slice(index + found.length);
  };
  const splice = (change) => {
    const start = dice.below(text.length + 1);
    const end = start + dice.below(dice.pick([2, 8, 80]));
    return text.slice(0, start) + change(text.slice(start, end)) + text.slice(end);
  };
  const often = (part) => part.repeat(dice.pick([2, 2, 3, 40, 2000]));

  for (let left = 1 + dice.below(dice.pick([2, 4, 12])); left > 0; left--) {
    text = dice
      .pick([
        () => splice(() => ""),
        () => splice(often),
        () => splice((part) => part + dice.pick(MARKS)),
        () => splice((part) => part + dice.pick(ODD_BYTES)),
        () => splice(() => String.fromCharCode(dice.below(256))),
        () => splice(() => donor.substr(dice.below(donor.length + 1), dice.below(60))),
        () => replace(/\d+/g, () => dice.pick(NUMBERS)),
        () => replace(/[\w.]+/g, word),
        () => replace(/[\w.]+/g, (found) => `$(${found})`),
        () => replace(/[^\w\s]/g, often),
        () => replace(/[=:][^\n,]*/g, () => one(/[=:][^\n,]*/g, donor)[0]),
        () => replace(LINE, (line) => line + one(LINE, donor)[0]),
        () => replace(LINE, () => ""),
        () => (dice.oneIn(3) ? text.slice(0, dice.below(text.length + 1)) : `${text}\n${donor}`),
      ])
      .slice(0, LONGEST);
  }
  return text;
}
