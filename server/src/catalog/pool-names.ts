/** The attributes that one pool's ads really have. It is small, and is plain JSON. */

export type PoolAdKind = "machine" | "job";

export interface SeenValue {
  /** As a ClassAd literal. */
  readonly text: string;
  readonly ads: number;
}

export interface SeenAttribute {
  readonly name: string;
  /** How many have it. */
  readonly ads: number;
  /** The commonest first. None where values are secret, or belong to single ads. */
  readonly values: readonly SeenValue[];
  /** The least and the greatest, of numbers that are too many to list. */
  readonly range?: readonly [number, number];
}

export interface SeenAds {
  readonly ads: number;
  /** Whether a name that is not listed is surely in no ad. */
  readonly complete: boolean;
  readonly attributes: readonly SeenAttribute[];
}

export interface PoolNames extends Readonly<Record<PoolAdKind, SeenAds>> {
  readonly pool: string;
}

/** What a pool's users call each kind of ad. */
export const AD_NOUNS: Readonly<Record<PoolAdKind, string>> = { machine: "slot", job: "job" };

export function isPoolAdKind(kind: string): kind is PoolAdKind {
  return Object.hasOwn(AD_NOUNS, kind);
}

const indexes = new WeakMap<SeenAds, ReadonlyMap<string, SeenAttribute>>();

export function findSeen(ads: SeenAds, name: string): SeenAttribute | undefined {
  const index = indexes.get(ads) ?? new Map(ads.attributes.map((each) => [each.name.toLowerCase(), each]));
  indexes.set(ads, index);
  return index.get(name.toLowerCase());
}
