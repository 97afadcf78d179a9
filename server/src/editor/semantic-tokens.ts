/** What a grammar cannot know: which names mean something to HTCondor. A misspelt one keeps its plain colour. */
import { type SemanticTokens, SemanticTokensBuilder } from "vscode-languageserver";
import { findDetected } from "../catalog/detected";
import { findFunction } from "../catalog/functions";
import type { Lifetime } from "../catalog/history";
import { attributeIn, type Word, wordsIn } from "./expression-words";
import { type Mention, mentionsIn } from "./mentions";
import { asMacro } from "./name-at";
import type { OpenFile } from "./open-file";
import { rangeOf } from "./places";

export const TOKEN_LEGEND = {
  tokenTypes: ["macro", "variable", "property", "function"],
  tokenModifiers: ["deprecated"],
};

interface Token {
  /** A knob, a site's macro, an attribute or a function. */
  readonly type: "macro" | "variable" | "property" | "function";
  readonly facts?: Lifetime;
}

export function semanticTokens(file: OpenFile): SemanticTokens {
  const builder = new SemanticTokensBuilder();
  let end = 0;
  for (const name of [...mentionsIn(file), ...wordsIn(file)].sort((a, b) => a.start - b.start)) {
    const token = name.start >= end ? tokenOf(name, file) : undefined;
    if (!token) continue;
    end = name.end;
    const { line, character } = rangeOf(file.source, name).start;
    const removed = (token.facts?.removed ?? Infinity) <= file.vocabulary.release;
    builder.push(line, character, name.end - name.start, TOKEN_LEGEND.tokenTypes.indexOf(token.type), Number(removed));
  }
  return { data: builder.build().data };
}

function tokenOf(subject: Mention | Word, file: OpenFile): Token | undefined {
  switch (subject.kind) {
    case "macro": {
      const knob = file.vocabulary.findKnob(subject.name);
      return (knob && !knob.loose) || findDetected(subject.name)
        ? { type: "macro", facts: knob }
        : { type: "variable" };
    }
    case "attribute": {
      const facts = attributeIn(subject.ads, subject.name, file);
      return facts || asMacro(subject, file) ? { type: "property", facts } : undefined;
    }
    case "function":
      return findFunction(subject.name) && { type: "function" };
    default:
      return undefined;
  }
}
