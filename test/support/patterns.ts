/** Random PCRE patterns, and texts that they have a chance to match. */
import { words } from "./dice.mjs";

const ATOMS = words`a a a b b c A B 1 - . . \. \d \D \w \W \s \S \h \v \N \R \n \t \x61 \x{62} \141 \0 \e \cA é \xe9 \pL \P{Lu} ] }
  \Qa.\E \Q(b \_ \y`;
const MEMBERS = words`a b c A a-c A-Z 0-9 - a^ . \] \\ \d \W \s \b \n \x41 é [:alpha:] [:^digit:] [:upper:] [:lower:] [:punct:]
  [:space:] [:word:] [:nope:] \Q-]\E c-a`;
const ANCHORS = words`^ ^ $ $ \b \B \A \z \Z \G`;
const FLAGS = words`(?i) (?-i) (?s) (?m) (?x) (?U) (?n) (?^) (?im-s) (?#note) #`;
const OPENERS = words`( ( ( ( (?: (?: (?i: (?-i: (?> (?= (?! (?<n> (?P<m> (?'o'`;
const REFERENCES = words`\1 \1 \2 \g1 \g{-1} \k<n> (?P=m) \k{o}`;
const QUANTIFIERS = words`* * + + ? ? {2} {0} {1,} {0,2} {1,2} {,2} {2,1}`;
const LOOKBEHINDS = words`a b ab a|bc \d \w{2} [ab] ^ (a) a* a? \b.`;

export function pattern(dice, depth = 2) {
  const branch = () => dice.upTo(3, () => piece(dice, depth)).join("");
  return dice.oneIn(5) ? `${branch()}|${branch()}` : branch();
}

function piece(dice, depth) {
  if (dice.oneIn(6)) return dice.pick([() => dice.pick(ANCHORS), () => dice.pick(FLAGS), " "]);
  if (dice.oneIn(100)) return dice.pick([..."()[+\\{"]);
  const quantifier = dice.oneIn(3) ? dice.pick(QUANTIFIERS) + dice.pick(["", "", "?", "+"]) : "";
  return atom(dice, depth) + quantifier;
}

function atom(dice, depth) {
  if (depth > 0 && dice.oneIn(3)) {
    return `${dice.pick(OPENERS)}${pattern(dice, depth - 1)})${dice.oneIn(5) ? dice.pick(REFERENCES) : ""}`;
  }
  if (dice.oneIn(15)) return `(?<${dice.pick("=!")}${dice.pick(LOOKBEHINDS)})`;
  if (!dice.oneIn(5)) return dice.pick(ATOMS);
  return `[${dice.pick(["", "", "^"])}${dice.pick(MEMBERS)}${dice.upTo(2, () => dice.pick(MEMBERS)).join("")}]`;
}

export const subject = (dice) => dice.upTo(7, () => dice.pick("aaaabbbcAB1-. \né")).join("");

export const replacement = (dice) => dice.upTo(3, () => dice.pick(words`x < \0 \1 \1 \2 \\ \a $1 é`)).join("");
