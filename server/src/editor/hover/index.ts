import { type Hover, MarkupKind } from "vscode-languageserver";
import { findFunction } from "../../catalog/functions";
import { findTemplate } from "../../catalog/templates";
import { findMacroFunction } from "../../macro/functions";
import { attributeIn, type Word } from "../expression-words";
import { paragraphs } from "../markdown";
import type { Mention } from "../mentions";
import { nameAt } from "../name-at";
import type { OpenFile } from "../open-file";
import { rangeOf } from "../places";
import { describeAttribute, describeFunction, describeMacro, describeTemplate, withPoolFacts } from "./facts";
import { describeValue } from "./value";

export function hover(file: OpenFile, offset: number): Hover | undefined {
  const name = nameAt(file, offset);
  const value = name && describe(name, file);
  return value ? { contents: { kind: MarkupKind.Markdown, value }, range: rangeOf(file.source, name) } : undefined;
}

function describe(subject: Mention | Word, file: OpenFile): string | undefined {
  switch (subject.kind) {
    case "macro":
      return paragraphs(describeMacro(subject.name, file.vocabulary), "---", describeValue(subject, file));
    case "template": {
      const template = findTemplate(subject.category, subject.name, file.vocabulary.release);
      return template && describeTemplate(template);
    }
    default:
      return describeWord(subject, file);
  }
}

/** What means the same in every language. */
export function describeWord(
  subject: Word | Extract<Mention, { kind: "macro-function" }>,
  file: Pick<OpenFile, "vocabulary">,
): string | undefined {
  switch (subject.kind) {
    case "attribute": {
      const attribute = attributeIn(subject.ads, subject.name, file);
      return withPoolFacts(attribute && describeAttribute(attribute), subject, file.vocabulary);
    }
    case "function": {
      const facts = findFunction(subject.name);
      return facts && describeFunction(`${facts.name}(${facts.parameters.join(", ")})`, facts);
    }
    case "macro-function": {
      const facts = findMacroFunction(subject.name);
      return facts && describeFunction(facts.signature, facts);
    }
  }
}
