import type { Scope } from "../../catalog/knob";
import type { Vocabulary } from "../../catalog/vocabulary";
import { adAt, beginningOf } from "../../classad/document";
import { attributeNamed, scopeOf, type WrittenAd } from "../../classad/document/model";
import type { Host } from "../../classad/run";
import type { Source } from "../../text/source";

export interface AdFile {
  readonly source: Source;
  readonly vocabulary: Vocabulary;
  readonly host: Host;
}

export const JOB: Scope = { my: "job", target: "machine" };
export const MACHINE: Scope = { my: "machine", target: "job" };

export function adAround({ source, vocabulary }: AdFile, offset: number): WrittenAd | undefined {
  return adAt(source.text, offset, vocabulary.release);
}

/** The ads that work on the whole file covers, and the source by which to find their lines. */
export function firstAds(file: AdFile): { source: Source; ads: WrittenAd[] } {
  const { source, parts } = beginningOf(file.source, file.vocabulary.release);
  return { source, ads: parts.flatMap(({ ad }) => ad ?? []) };
}

/**
 * Hand-written ads and projections often lack `MyType`. Help may rest on a guess, as a finding may not: on the file's
 * name, or on the kind that has most of the ad's names.
 */
export function likelyScope(ad: WrittenAd | undefined, { source, vocabulary }: AdFile): Scope | undefined {
  if (ad && attributeNamed(ad, "MyType")) return scopeOf(ad);
  if (/\bjob\.ad$/i.test(source.path)) return JOB;
  if (/\bmachine\.ad$/i.test(source.path)) return MACHINE;
  const names = ad?.attributes.map(({ name }) => name.text) ?? [];
  const known = ({ my }: Scope) => names.filter((name) => vocabulary.findAttribute(my, name)).length;
  const best = known(MACHINE) > known(JOB) ? MACHINE : JOB;
  return names.length > 0 && 2 * known(best) >= names.length ? best : undefined;
}
