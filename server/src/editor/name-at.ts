import { flatten } from "../macro/statements";
import { touches } from "../text/span";
import { isAdvertised } from "./advertising";
import { type Word, wordsOf } from "./expression-words";
import { type MacroMention, type Mention, mentionsIn } from "./mentions";
import type { OpenFile } from "./open-file";

/** The name under the cursor. An attribute that the configuration itself advertises counts as its macro. */
export function nameAt(file: OpenFile, offset: number): Mention | Word | undefined {
  const mention = mentionsIn(file).find((each) => touches(each, offset));
  if (mention) return mention;
  const statement = flatten(file.statements).findLast((each) => touches(each, offset));
  const words = statement?.kind === "assignment" ? wordsOf(statement, file) : [];
  const word = words.find((each) => touches(each, offset));
  return word && (asMacro(word, file) ?? word);
}

export function asMacro(word: Word, { configuration }: OpenFile): MacroMention | undefined {
  if (word.kind !== "attribute" || !isAdvertised(word.name, word.ads, configuration)) return undefined;
  return { ...word, kind: "macro", written: word.name, role: "used" };
}
