/** What a submit file comes to, once it has been read. */
import type { Host } from "../classad/run";
import type { ExpansionFault } from "../macro/expander";
import type { StatementOf } from "../macro/statements";
import type { Fix } from "../text/finding";
import type { Place, Source } from "../text/source";
import type { Traced } from "../text/traced";

/** The only way to the disk. Paths are absolute. */
export interface FileSystem {
  /** The file, or a word for why it cannot be read, such as "missing". */
  read(path: string): Source | string;
  /** The names of what is in a folder, other than folders. Nothing, if it cannot be listed. */
  list(folder: string): readonly string[] | undefined;
}

export interface Surroundings {
  readonly host: Host;
  /** Absent for a file from another machine: nothing is read, and nothing is missed. */
  readonly files?: FileSystem;
  /** The macros that come from outside the file, if they are known. An `if` then takes any other to be unset. */
  readonly supplied?: Readonly<Record<string, string>>;
}

/** A statement is "maybe" under an `if` that depends on something unknown. */
export type Status = "active" | "maybe" | "skipped";

export interface Setting {
  /** As it was written. */
  readonly name: string;
  /** `X`, for `+X` and `MY.X`. */
  readonly attribute?: string;
  readonly statement: StatementOf<"assignment">;
  /** The statement's. It may be in an included file. */
  readonly place: Place;
  /** Not expanded, but for references to its own earlier value. */
  readonly raw: Traced;
  readonly status: Status;
  /** The setting of the same name that this one replaces. */
  readonly previous?: Setting;
}

export type QueueForm = "count" | "in" | "from" | "matching";

export interface Queue {
  readonly place: Place;
  readonly status: Status;
  readonly form: QueueForm;
  /** The number of jobs, if it is known. */
  readonly count: number | undefined;
  /** `Item`, if a list names none. */
  readonly variables: readonly string[];
  /** Whether something before it was not read, such as a template or a command's output, and may set anything. */
  readonly partial: boolean;
  /** The one in effect here. Case does not count, and `+X` is `MY.X`. */
  setting(name: string): Setting | undefined;
  /** All that are in effect here. */
  settings(): Setting[];
  /** A setting or a variable, expanded for one of its jobs: the first, unless told. Unknown parts are placeholders. */
  value(name: string, job?: number): Traced | undefined;
  /** Any text, expanded for its first job. */
  expand(text: Traced): Traced;
}

export type FaultKind =
  "syntax" | "condition" | "queue" | "include" | "template" | "error-statement" | ExpansionFault["kind"];

/** Something that condor_submit refuses while it reads. */
export interface Fault {
  readonly kind: FaultKind;
  readonly place: Place;
  readonly message: string;
  readonly fix?: Fix;
}
