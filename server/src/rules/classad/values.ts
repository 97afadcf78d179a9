import type { Attribute } from "../../catalog/attributes";

/** The code that a word stands for: 5 for `JobStatus` and "held". */
export function codeFor(word: string, attribute: Attribute | undefined): string | undefined {
  const codes = attribute?.values?.filter(({ value }) => typeof value === "number");
  return codes?.find(({ meaning }) => meaning.toLowerCase() === word.toLowerCase())?.value.toString();
}

/** The word as the attribute spells it, if it is one of the strings that it is known to take. */
export function knownString(word: string, { values = [], examples = [] }: Attribute): string | undefined {
  const strings = [...values.map(({ value }) => value).filter((value) => typeof value === "string"), ...examples];
  return strings.find((each) => each.toLowerCase() === word.toLowerCase());
}
