import generatedFacts from "./data/attribute-facts.json";
import otherNames from "./data/attribute-names.json";
import writtenNotes from "./data/attribute-notes.json";
import { NEWEST, OLDEST, parseRelease, type Release } from "./release";

const KINDS = [
  "machine",
  "job",
  "scheduler",
  "submitter",
  "negotiator",
  "collector",
  "master",
  "defrag",
  "accounting",
  "grid",
] as const;

export type AdKind = (typeof KINDS)[number];

export interface Attribute {
  /** A name that HTCondor composes has placeholders, as in `MachineAttr<X><N>`. */
  readonly name: string;
  readonly kind: AdKind;
  readonly type?: "boolean" | "integer" | "real" | "string" | "list" | "classad" | "expression";
  readonly summary?: string;
  /** The address of its entry in the manual. */
  readonly manual?: string;
  /** "seconds", "timestamp", "bytes", "KiB", "MiB" and so on. */
  readonly unit?: string;
  /** Every value it can have. Only a closed set is given here. */
  readonly values?: readonly { readonly value: string | number; readonly meaning: string }[];
  /** Common values of an open set. */
  readonly examples?: readonly string[];
  readonly since: Release;
  /** The first release without it. */
  readonly removed?: Release;
  readonly replacedBy?: string;
}

interface Entry extends Omit<Attribute, "name" | "kind" | "manual" | "since" | "removed"> {
  readonly page?: string;
  readonly since?: string;
  readonly removed?: string;
}

/** "daemon" holds what the ads of all daemons share. */
type Sections = Partial<Record<AdKind | "daemon", Record<string, Entry>>>;

const MANUAL = "https://htcondor.readthedocs.io/en/latest/classad-attributes";
const facts = generatedFacts as Sections;
const notes = writtenNotes as Sections;
const indexes = new Map<AdKind, Map<string, Attribute>>();
let names: Set<string> | undefined;

/** The attribute of that name, in any letter case and any release. */
export function findAttribute(kind: AdKind, name: string): Attribute | undefined {
  return indexOf(kind).get(name.toLowerCase());
}

/** The attributes with fixed names that a release has. */
export function attributesOf(kind: AdKind, release: Release = NEWEST): readonly Attribute[] {
  return [...indexOf(kind).values()].filter(
    ({ name, since, removed }) => !name.includes("<") && since <= release && release < (removed ?? Infinity),
  );
}

/** Whether some release of HTCondor uses the name in some ad, documented or not. */
export function isAttributeName(name: string): boolean {
  names ??= new Set(otherNames);
  return names.has(name.toLowerCase()) || KINDS.some((kind) => findAttribute(kind, name));
}

function indexOf(kind: AdKind): Map<string, Attribute> {
  let index = indexes.get(kind);
  if (!index) {
    index = new Map();
    for (const section of kind === "job" ? [kind] : (["daemon", kind] as const)) {
      for (const [name, entry] of Object.entries(facts[section] ?? {})) {
        const { page, since, removed, ...rest } = { ...entry, ...notes[section]?.[name] };
        index.set(name.toLowerCase(), {
          ...rest,
          name,
          kind,
          manual: page && `${MANUAL}/${page}.html#${encodeURIComponent(name)}`,
          since: parseRelease(since ?? "") ?? OLDEST,
          removed: parseRelease(removed ?? ""),
        });
      }
    }
    indexes.set(kind, index);
  }
  return index;
}
