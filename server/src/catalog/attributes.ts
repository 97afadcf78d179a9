import generatedFacts from "./data/attribute-facts.json";
import otherNames from "./data/attribute-names.json";
import writtenNotes from "./data/attribute-notes.json";
import valueSets from "./data/attribute-values.json";
import { NEWEST, OLDEST, parseRelease, type Release } from "./release";

/** The sections of the data that make up each kind of ad. A later one refines an earlier one. */
const SECTIONS = {
  machine: ["advertised", "daemon", "machine"],
  job: ["job"],
  scheduler: ["advertised", "daemon", "scheduler"],
  submitter: ["advertised", "submitter"],
  negotiator: ["advertised", "daemon", "negotiator"],
  collector: ["advertised", "daemon", "collector"],
  master: ["advertised", "daemon", "master"],
  defrag: ["advertised", "daemon", "defrag"],
  accounting: ["advertised", "accounting"],
  grid: ["advertised", "grid"],
} as const;

export type AdKind = keyof typeof SECTIONS;

interface Value {
  readonly value: string | number;
  readonly meaning: string;
}

export interface Attribute {
  /** A name that HTCondor composes has placeholders, as in `MachineAttr<X><N>`. */
  readonly name: string;
  readonly kind: AdKind;
  /** What it evaluates to; "expression" for a policy, whose result depends on who evaluates it against what. */
  readonly type?: "boolean" | "integer" | "real" | "string" | "list" | "classad" | "expression";
  readonly summary?: string;
  /** The address of its entry in the manual. */
  readonly manual?: string;
  /** "seconds", "timestamp", "bytes", "KiB", "MiB" and so on. */
  readonly unit?: string;
  /** Every value of a closed set: any other is a mistake. */
  readonly values?: readonly Value[];
  /** The codes of an open set that have a meaning today: any other is no mistake. */
  readonly knownValues?: readonly Value[];
  /** Common values of an open set, for completion. */
  readonly examples?: readonly string[];
  readonly since: Release;
  /** The first release without it. */
  readonly removed?: Release;
  readonly replacedBy?: string;
}

/** An attribute as the data files store it. */
interface Entry extends Pick<Attribute, "type" | "summary" | "unit" | "examples" | "replacedBy"> {
  readonly page?: string;
  /** Its name in the manual, where that differs. */
  readonly anchor?: string;
  readonly values?: keyof typeof valueSets;
  readonly knownValues?: keyof typeof valueSets;
  readonly since?: string;
  readonly removed?: string;
}

interface Index {
  /** By lower-case name. */
  readonly fixed: ReadonlyMap<string, Attribute>;
  readonly composed: readonly { readonly pattern: RegExp; readonly attribute: Attribute }[];
}

/**
 * What each placeholder stands for. They are narrow on purpose: if `<name>` were any word, `Total<name>` would pass
 * `TotalMemroy`. So the only custom resource known here is the one that HTCondor itself defines.
 */
const PLACEHOLDERS: Readonly<Record<string, string>> = {
  "<N>": "\\d+",
  "<X>": "\\w+",
  "<name>": "GPUs",
  // The ads that describe single GPUs have these names without a prefix.
  "<prefix>": "(?:(?:CUDA|OCL|HIP)\\d*|GPUs_)?",
  "<timespan>": "\\d+[smhd]",
  "<universe>": "(?:Grid|Java|Linda|Local|MPI|Parallel|Pipe|PVMD?|Scheduler|Standard|Unknown|Vanilla|VM)",
};

const MANUAL = "https://htcondor.readthedocs.io/en/latest/classad-attributes";
/** What the script found, and then what was written about it, which wins. */
const LAYERS = [generatedFacts, writtenNotes] as readonly Record<string, Record<string, Entry>>[];
const KINDS = Object.keys(SECTIONS) as readonly AdKind[];

const indexes = new Map<AdKind, Index>();
let otherNameSet: ReadonlySet<string> | undefined;

/** The attribute of that name, fixed or composed, in any letter case and any release. */
export function findAttribute(kind: AdKind, name: string): Attribute | undefined {
  const { fixed, composed } = indexOf(kind);
  return fixed.get(name.toLowerCase()) ?? composed.find(({ pattern }) => pattern.test(name))?.attribute;
}

/** The attributes with fixed names that a release has. */
export function attributesOf(kind: AdKind, release: Release = NEWEST): readonly Attribute[] {
  return [...indexOf(kind).fixed.values()].filter(
    ({ since, removed }) => since <= release && (removed === undefined || release < removed),
  );
}

/** Whether some release of HTCondor uses the name in some ad, documented or not. */
export function isAttributeName(name: string): boolean {
  otherNameSet ??= new Set(otherNames);
  return otherNameSet.has(name.toLowerCase()) || KINDS.some((kind) => findAttribute(kind, name));
}

function indexOf(kind: AdKind): Index {
  const index = indexes.get(kind) ?? buildIndex(kind);
  indexes.set(kind, index);
  return index;
}

function buildIndex(kind: AdKind): Index {
  const entries = new Map<string, Entry>();
  for (const layer of LAYERS) {
    for (const [name, entry] of SECTIONS[kind].flatMap((section) => Object.entries(layer[section] ?? {}))) {
      entries.set(name, { ...entries.get(name), ...entry });
    }
  }
  const attributes = [...entries].map(([name, entry]) => toAttribute(kind, name, entry));
  const isComposed = ({ name }: Attribute) => name.includes("<");
  return {
    fixed: new Map(attributes.filter((one) => !isComposed(one)).map((one) => [one.name.toLowerCase(), one])),
    composed: attributes.filter(isComposed).map((attribute) => ({ pattern: patternOf(attribute.name), attribute })),
  };
}

function toAttribute(kind: AdKind, name: string, entry: Entry): Attribute {
  const { page, anchor = name, values, knownValues, since = "", removed = "", ...rest } = entry;
  return {
    ...rest,
    name,
    kind,
    manual: page && `${MANUAL}/${page}.html#${encodeURIComponent(anchor)}`,
    values: values && valueSets[values],
    knownValues: knownValues && valueSets[knownValues],
    since: parseRelease(since) ?? OLDEST,
    removed: parseRelease(removed),
  };
}

function patternOf(name: string): RegExp {
  return new RegExp(`^${name.replace(/<\w+>/g, (placeholder) => PLACEHOLDERS[placeholder] ?? placeholder)}$`, "i");
}
