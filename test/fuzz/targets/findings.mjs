import { ok } from "node:assert";
import { isWithin } from "../../support/properties";

/** Holds each finding, and each place that it speaks of, to its file. */
export function judge(findings) {
  for (const { code, source, span, related = [] } of findings) {
    ok(isWithin(span, source.text), `${code} lies outside its file`);
    for (const { place } of related) ok(isWithin(place, place.source.text), `${code} points outside a file`);
  }
  return findings.some(({ severity }) => severity === "error") ? "refused" : "read";
}
