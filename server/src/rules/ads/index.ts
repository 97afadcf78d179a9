import type { Release } from "../../catalog/release";
import { Vocabulary } from "../../catalog/vocabulary";
import { beginningOf, partsOf } from "../../classad/document";
import type { Part, WrittenAd } from "../../classad/document/model";
import type { Source } from "../../text/source";
import { span } from "../../text/span";
import { applyRules } from "../apply";
import type { CheckSettings } from "../config";
import type { Diagnostic } from "../rule";
import { adSyntax } from "./ad-syntax";
import { duplicateAttribute } from "./duplicate-attribute";
import { expressionSyntax } from "./expression-syntax";
import { EXPRESSION_RULES, NewExpressions } from "./expressions";
import { hashComment } from "./hash-comment";
import { largeFile } from "./large-file";
import { missingSeparator } from "./missing-separator";
import type { AdRule, Subject } from "./subject";
import { cutIn, truncatedDump } from "./truncated-dump";

export const AD_RULES: readonly AdRule[] = [
  adSyntax,
  hashComment,
  missingSeparator,
  expressionSyntax,
  duplicateAttribute,
  truncatedDump,
  largeFile,
  ...EXPRESSION_RULES,
];

/** A program that wrote one ad wrongly wrote them all so. */
const MOST_OF_A_KIND = 200;

/**
 * The findings in an ad file. Of a large one only the beginning is checked, unless `whole` is set. The findings'
 * `source` is then a copy of that beginning, so that placing them maps no more lines than were read.
 */
export function checkAdFile(
  source: Source,
  release: Release,
  { rules, site, pool }: CheckSettings = {},
  { whole = false } = {},
): Diagnostic[] {
  const counts = new Map<string, number>();
  const diagnostics: Diagnostic[] = [];
  for (const subject of subjectsOf(source, new Vocabulary(release, site, pool), whole)) {
    for (const diagnostic of applyRules(AD_RULES, subject, rules)) {
      const count = counts.get(diagnostic.code) ?? 0;
      counts.set(diagnostic.code, count + 1);
      if (count < MOST_OF_A_KIND) diagnostics.push(diagnostic);
    }
  }
  return diagnostics;
}

function* subjectsOf(file: Source, vocabulary: Vocabulary, whole: boolean): Generator<Subject> {
  const { release } = vocabulary;
  const { source, parts } = whole ? { source: file, parts: partsOf(file.text, release) } : beginningOf(file, release);
  const expressions = new NewExpressions(vocabulary);
  const subjectOf = (part: Part) => ({ ...part, source, expressions: part.ad ? expressions.in(part.ad) : [] });
  // At the top, since that is what is on the screen when the file opens.
  if (source !== file) yield { ...subjectOf({ faults: [] }), unread: span(0, 1) };

  let previous: WrittenAd | undefined;
  let last: Part | undefined;
  for (const part of parts) {
    if (last) yield subjectOf(last);
    [previous, last] = [last?.ad, part];
  }
  if (last) yield { ...subjectOf(last), cut: source === file ? cutIn(file.text, last, previous) : undefined };
}
