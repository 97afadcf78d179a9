/** Every command of the submit language in every known release, and the macros that it fills in by itself. */
import generatedFacts from "./data/submit-facts.json";
import macros from "./data/submit-macros.json";
import writtenNotes from "./data/submit-notes.json";
import { existsIn, type Lifetime, releaseOf } from "./history";
import type { Knob, Scope } from "./knob";
import { lazy, perRelease } from "./lazy";
import { isComposed, NamePattern } from "./name-pattern";
import type { Release } from "./release";

export interface SubmitCommand extends Lifetime {
  /** For a composed name, the varying parts are in angle brackets: `request_<name>`. */
  readonly name: string;
  /** "string" also where the type is in doubt, so that nothing is checked. */
  readonly type:
    "string" | "path" | "boolean" | "integer" | "list" | "expression" | "size" | "arguments" | "environment";
  readonly summary?: string;
  /** The address of its entry in the manual. */
  readonly manual?: string;
  /** Every value that the newest release accepts, in any letter case. */
  readonly choices?: readonly string[];
  /** The values worth offering, where others are accepted too. */
  readonly examples?: readonly string[];
  /** Only for a command that means nothing in any other universe. */
  readonly universes?: readonly string[];
  /** Of a bare number. */
  readonly unit?: string;
  readonly scope?: Scope;
  /** The job attribute that it sets. */
  readonly attribute?: string;
  /** What to do now that it is removed. */
  readonly instead?: string;
  /** A command with the same meaning, so that renaming is a safe fix. */
  readonly replacedBy?: string;
  /** By the value in lower case; for `grid_resource`, by its first word. */
  readonly removedValues?: Knob["removedValues"];
  /** The first release of each value that is newer than the command, by the value in lower case. */
  readonly addedValues?: Readonly<Record<string, Release>>;
  /** A pattern so wide that a name which fits it may still be a typo. */
  readonly loose?: boolean;
}

/** A command as the data files store it. */
interface Entry extends Partial<Omit<SubmitCommand, "since" | "removed" | "addedValues" | "removedValues" | "manual">> {
  /** The command that this is another name of. */
  readonly command?: string;
  /** Its name in the manual. */
  readonly anchor?: string;
  readonly since?: string;
  readonly removed?: string;
  readonly addedValues?: Readonly<Record<string, string>>;
  readonly removedValues?: Readonly<Record<string, { readonly removed: string; readonly instead: string }>>;
}

const MANUAL = "https://htcondor.readthedocs.io/en/latest/man-pages/condor_submit.html";
/** What the script found, and then what was written about it, which wins. */
const LAYERS = [generatedFacts, writtenNotes] as readonly Record<string, Entry>[];

export const SUBMIT_MACROS: readonly { readonly name: string; readonly summary: string }[] = Object.entries(macros).map(
  ([name, summary]) => ({ name, summary }),
);

/** By lower-case name. The other names of a command lead to the same object. */
const commands = lazy(() => {
  const entries = new Map<string, Entry>();
  for (const [name, entry] of LAYERS.flatMap((layer) => Object.entries(layer))) {
    entries.set(name.toLowerCase(), { ...entries.get(name.toLowerCase()), ...entry, name });
  }
  const byName = new Map<string, SubmitCommand>();
  const resolve = (key: string): SubmitCommand => {
    const entry = entries.get(key) ?? {};
    const command = byName.get(key) ?? (entry.command ? resolve(entry.command.toLowerCase()) : toCommand(entry));
    byName.set(key, command);
    return command;
  };
  for (const key of entries.keys()) resolve(key);
  return byName;
});

const patterns = lazy(() =>
  [...commands().values()]
    .filter(({ name }) => isComposed(name))
    .map(({ name, since, loose }) => new NamePattern({ name, since, loose, type: "string" }))
    .sort((a, b) => NamePattern.bySpecificity(a, b)),
);

function toCommand(entry: Entry): SubmitCommand {
  const { name = "", type = "string", anchor, since = "", removed, addedValues, removedValues, ...rest } = entry;
  return {
    ...rest,
    name,
    type,
    manual: anchor && `${MANUAL}#${encodeURIComponent(anchor)}`,
    since: releaseOf(since),
    removed: removed === undefined ? undefined : releaseOf(removed),
    addedValues: addedValues && mapValues(addedValues, releaseOf),
    removedValues: removedValues && mapValues(removedValues, (each) => ({ ...each, removed: releaseOf(each.removed) })),
  };
}

function mapValues<From, To>(record: Readonly<Record<string, From>>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** In any release and letter case. Another name of a command, like `stdout` or `RequestMemory`, gives that command. */
export function findSubmitCommand(name: string): SubmitCommand | undefined {
  if (isComposed(name)) return undefined;
  const fixed = commands().get(name.toLowerCase());
  if (fixed) return fixed;
  const pattern = patterns().find((one) => one.match(name.toUpperCase()));
  return pattern && commands().get(pattern.knob.name.toLowerCase());
}

/** The commands with fixed names that a release reads, each under its main name. */
export const submitCommandsOf: (release: Release) => readonly SubmitCommand[] = perRelease((release) =>
  [...new Set(commands().values())].filter((command) => !isComposed(command.name) && existsIn(command, release)),
);
