import type { AdKind } from "../../catalog/attributes";
import type { Vocabulary } from "../../catalog/vocabulary";
import { nearMiss } from "../../text/spelling";

/** Each unknown name is compared with each of these, so more would make a check quadratic. */
const MOST_OWN_CANDIDATES = 500;

/** The attribute names that mean something in some files: HTCondor's, and those that the files themselves make. */
export class AttributeNames {
  private readonly own: ReadonlyMap<string, string>;
  private readonly candidates = new Map<string, readonly string[]>();

  constructor(
    readonly vocabulary: Vocabulary,
    own: readonly string[] = [],
  ) {
    this.own = new Map(own.map((name) => [name.toLowerCase(), name]));
  }

  /** The files put it into some ad, so it may be in any, and hold anything. */
  isOwn(name: string): boolean {
    return this.own.has(name.toLowerCase());
  }

  isKnown(name: string): boolean {
    return this.isOwn(name) || this.vocabulary.isAttributeName(name);
  }

  /** The attribute of these ads that the name is most likely a slip for. */
  nearMiss(name: string, kinds: readonly AdKind[]): string | undefined {
    const key = kinds.join();
    const candidates = this.candidates.get(key) ?? [
      ...kinds.flatMap((kind) => this.vocabulary.attributes(kind).map((attribute) => attribute.name)),
      ...[...this.own.values()].slice(0, MOST_OWN_CANDIDATES),
    ];
    this.candidates.set(key, candidates);
    return nearMiss(name, candidates);
  }
}
