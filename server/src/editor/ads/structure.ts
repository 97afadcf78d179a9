import { type DocumentSymbol, type FoldingRange, SymbolKind } from "vscode-languageserver";
import { literalText, type WrittenAd, type WrittenAttribute } from "../../classad/document/model";
import type { Source } from "../../text/source";
import { span } from "../../text/span";
import { rangeOf } from "../places";
import { type AdFile, firstAds } from "./ad-file";

const LONGEST_DETAIL = 80;
/** An editor draws its outline anew on every edit, so the ads beyond this many attributes are listed without theirs. */
const MOST_ATTRIBUTES = 5000;

export function outline(file: AdFile): DocumentSymbol[] {
  const { source, ads } = firstAds(file);
  let attributes = 0;
  return ads.map((ad, index) => {
    attributes += ad.attributes.length;
    return {
      name: titleOf(ad) ?? `Ad ${index + 1}`,
      detail: literalText(ad, "MyType"),
      kind: SymbolKind.Object,
      range: rangeOf(source, ad),
      selectionRange: rangeOf(source, span(ad.start, ad.start)),
      children: attributes > MOST_ATTRIBUTES ? [] : ad.attributes.map((each) => symbolOf(each, source)),
    };
  });
}

/** Each ad, and each value of several lines. */
export function foldingRanges(file: AdFile): FoldingRange[] {
  const { source, ads } = firstAds(file);
  return ads
    .flatMap((ad) => [ad, ...ad.attributes.filter(({ value }) => value.written.includes("\n"))])
    .map((each) => rangeOf(source, each))
    .filter(({ start, end }) => start.line < end.line)
    .map(({ start, end }) => ({ startLine: start.line, endLine: end.line }));
}

function titleOf(ad: WrittenAd): string | undefined {
  const [cluster, proc] = [literalText(ad, "ClusterId"), literalText(ad, "ProcId")];
  const job = cluster && (proc ? `${cluster}.${proc}` : cluster);
  // A DAG's status file has an ad for each node.
  return [literalText(ad, "Name"), job, literalText(ad, "Machine"), literalText(ad, "Node")].find((each) =>
    each?.trim(),
  );
}

function symbolOf(attribute: WrittenAttribute, source: Source): DocumentSymbol {
  const { name, value } = attribute;
  return {
    // The protocol forbids a blank name.
    name: name.text.trim() === "" ? "''" : name.text,
    detail: value.written.slice(0, LONGEST_DETAIL).replace(/\s+/g, " "),
    kind: SymbolKind.Field,
    range: rangeOf(source, attribute),
    selectionRange: rangeOf(source, name),
  };
}
