/** Joins the facts generated from HTCondor's source with what we wrote about each knob. */
import type { AdKind } from "./attributes";
import corrections from "./data/knob-notes.json";
import generated from "./data/knobs.json";
import { releaseOf } from "./history";
import type { Knob } from "./knob";
import { PAGES } from "./knob-pages";
import { knobLink } from "./manual";
import { OLDEST } from "./release";

type Described = Partial<Omit<Knob, "name" | "manual" | "scope" | "since" | "removed" | "removedValues">>;

/** A knob as the data files have it. */
export interface Entry extends Described {
  readonly name: string;
  readonly manual?: string;
  readonly my?: AdKind;
  readonly target?: AdKind;
  readonly since?: string;
  /** `null` in a correction keeps a knob that the generator would count as removed. */
  readonly removed?: string | null;
  readonly removedValues?: Readonly<Record<string, { readonly removed: string; readonly instead: string }>>;
  /** Its page in the manual. */
  readonly page?: string;
  /** Only the parameter table has this name, so it is most likely one case of a composed name. */
  readonly indirect?: boolean;
}

/** The manual has several ways of writing the same placeholder, and some are wider than what HTCondor reads. */
function ourSpelling(name: string): string {
  return name
    .replace(/\*|<access-level>|<PERMISSION-LEVEL>/, "<level>")
    .replace(/^<SUBSYS>(?=$|_ARGS$|_USERID$)|<DaemonName>/, "<DAEMON>")
    .replace("_xxx_", "_<name>_");
}

function entriesOf(file: object): Entry[] {
  return Object.entries(file as Record<string, Omit<Entry, "name">>).map(([name, facts]) => ({
    ...facts,
    name: ourSpelling(name),
    ...(facts.page !== undefined && { manual: knobLink(facts.page, name) }),
  }));
}

/** Where the manual and the programs disagree, the programs are right. */
function overlay(facts: Entry, note: Entry): Entry {
  const joined = { ...facts, ...note };
  // Such a knob is read as a number or a boolean, but against an ad, which only the note can tell.
  if (joined.type === "expression") return { ...joined, enforced: undefined };
  if (facts.enforced === "range") return { ...joined, type: facts.type, min: facts.min, max: facts.max };
  return facts.enforced ? { ...joined, type: facts.type } : joined;
}

/** By name in upper case. */
export function loadEntries(): Map<string, Entry> {
  const keyOf = ({ name }: Entry) => name.toUpperCase();
  const entries = new Map(entriesOf(generated).map((entry) => [keyOf(entry), entry]));
  // The manual marks up a few things as knobs that are none, so an explanation alone does not make one.
  const explanations = PAGES.flatMap(entriesOf).filter((entry) => entries.has(keyOf(entry)));
  for (const note of [...explanations, ...entriesOf(corrections)]) {
    const known = entries.get(keyOf(note));
    entries.set(keyOf(note), known ? overlay(known, note) : note);
  }
  return entries;
}

export function toKnob(entry: Entry): Knob {
  const { name, type = "string", summary, manual, unit, min, max, enforced, choices, my, target } = entry;
  const { result, restart, since, removed, replacedBy, instead, removedValues, loose } = entry;
  const values = Object.entries(removedValues ?? {}).map(
    ([value, facts]) => [value, { ...facts, removed: releaseOf(facts.removed) }] as const,
  );
  return {
    ...{ name, type, summary, manual, unit, min, max, enforced, choices, result, restart, replacedBy, instead, loose },
    scope: my && { my, target },
    since: since === undefined ? OLDEST : releaseOf(since),
    removed: removed ? releaseOf(removed) : undefined,
    removedValues: removedValues && Object.fromEntries(values),
  };
}
