import { type AdKind, type Attribute, attributesOf, findAttribute, isAttributeName } from "./attributes";
import { findKnob, type Knob, knobsOf } from "./knobs";
import { findSeen, type PoolNames } from "./pool-names";
import { OLDEST, type Release } from "./release";

/** The knobs and attributes that a site has of its own. */
export interface SiteNames {
  readonly knobs?: Readonly<Record<string, Partial<Pick<Knob, "summary" | "type" | "choices">>>>;
  readonly attributes?: Partial<Record<AdKind, Readonly<Record<string, Pick<Attribute, "summary" | "type">>>>>;
}

/** The names that mean something at one site: one release's, the site's own, and those of a loaded pool. */
export class Vocabulary {
  private readonly siteKnobs: ReadonlyMap<string, Knob>;
  private readonly siteAttributes: readonly Attribute[];

  constructor(
    readonly release: Release,
    { knobs = {}, attributes = {} }: SiteNames = {},
    readonly pool?: PoolNames,
  ) {
    this.siteKnobs = new Map(
      Object.entries(knobs).map(([name, facts]) => [
        name.toLowerCase(),
        { name, since: OLDEST, ...facts, type: facts.type ?? "string" },
      ]),
    );
    this.siteAttributes = Object.entries(attributes).flatMap(([kind, named]) =>
      Object.entries(named).map(([name, facts]) => ({ name, kind: kind as AdKind, since: OLDEST, ...facts })),
    );
  }

  /** Also one that this release does not read. The name has no prefix. */
  findKnob(name: string): Knob | undefined {
    return this.siteKnobs.get(name.toLowerCase()) ?? findKnob(name);
  }

  /** Those that this release reads. */
  knobs(): readonly Knob[] {
    return [...this.siteKnobs.values(), ...knobsOf(this.release)];
  }

  /** Also one that this release does not have. */
  findAttribute(kind: AdKind, name: string): Attribute | undefined {
    return this.siteAttribute(name, kind) ?? findAttribute(kind, name);
  }

  attributes(kind: AdKind): readonly Attribute[] {
    return [...this.siteAttributes.filter((each) => each.kind === kind), ...attributesOf(kind, this.release)];
  }

  /** In any kind of ad, documented or not. */
  isAttributeName(name: string): boolean {
    const seen = this.pool && (findSeen(this.pool.machine, name) ?? findSeen(this.pool.job, name));
    return isAttributeName(name) || (this.siteAttribute(name) ?? seen) !== undefined;
  }

  private siteAttribute(name: string, kind?: AdKind): Attribute | undefined {
    const key = name.toLowerCase();
    return this.siteAttributes.find((each) => each.name.toLowerCase() === key && (kind ?? each.kind) === each.kind);
  }
}
