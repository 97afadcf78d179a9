import type { Fault, Part, WrittenAd } from "../../classad/document/model";
import type { Span } from "../../text/span";
import type { Source } from "../../text/source";
import type { FileFinding, Rule } from "../rule";
import type { WrittenExpression } from "./expressions";

/** One ad of a file. The rules see one at a time, so that a dump need never be in memory as a tree. */
export interface Subject extends Part {
  readonly source: Source;
  /** Those that no earlier ad had. */
  readonly expressions: readonly WrittenExpression[];
  /** Where the file breaks off, if it does so in this part. */
  readonly cut?: Span;
  /** Where checking stops, if the rest of the file is not read. */
  readonly unread?: Span;
}

export type AdRule = Rule<Subject>;

/** The faults of those kinds, but for the ones that only show that the file breaks off. */
export function faultsOf({ source, ad, faults, cut }: Subject, ...kinds: readonly Fault["kind"][]): FileFinding[] {
  return [...faults, ...(ad?.faults ?? [])]
    .filter(({ kind, span }) => kinds.includes(kind) && !(cut && (kind === "unclosed" || span.start >= cut.start)))
    .map(({ span, message, fix }) => ({ source, span, message, fix }));
}

export function attributesOf({ ad }: Subject): WrittenAd["attributes"] {
  return ad?.attributes ?? [];
}
