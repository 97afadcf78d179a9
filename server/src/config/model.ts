/** What reading a configuration finds. */
import type { Template } from "../catalog/templates";
import type { Host } from "../classad/run";
import type { MacroFile } from "../macro/parser";
import type { StatementOf } from "../macro/statements";
import type { Fix } from "../text/finding";
import type { Place } from "../text/source";
import type { Traced } from "../text/traced";
import type { FileSystem } from "./files";

export interface Surroundings {
  readonly files: FileSystem;
  /** Has the release to follow. */
  readonly host: Host;
  /** Who reads the configuration. Without one, what differs between daemons is unknown. */
  readonly subsystem?: string;
  readonly localName?: string;
  /** An example machine's detected values, such as `DETECTED_MEMORY`. The rest are unknown. */
  readonly machine?: Readonly<Record<string, string>>;
  /** Without it, `$ENV()` is unknown. */
  readonly environment?: (name: string) => string | undefined;
  /** Take a name that nothing sets as empty, even where a command or a missing file might set it. */
  readonly assumeComplete?: boolean;
}

/** `maybe` is inside an `if` that depends on something unknown, and `skipped` inside one that is false. */
export type Status = "active" | "maybe" | "skipped";

export interface Definition {
  /** As written, with its prefix, after any macros in it are expanded. */
  readonly name: string;
  readonly statement: StatementOf<"assignment">;
  /** With references to the macro's own earlier value filled in, and all others left for later. */
  readonly raw: Traced;
  readonly status: Status;
  /** The definition of the same name that this one follows. A skipped one is never that. */
  readonly previous: Definition | undefined;
  /** Whether it refers to its own earlier value. */
  readonly grows: boolean;
  /** The statement, which may be inside a template. */
  readonly place: Place;
  /** The template that it is in, and the user's `use` line that led there. */
  readonly use: TemplateUse | undefined;
}

export interface TemplateUse {
  readonly template: Template;
  /** The template's name in a `use` line of the user's. */
  readonly place: Place;
}

export interface LoadedFile extends MacroFile {
  readonly role: "root" | "directory" | "local" | "include" | "fragment";
  /** What named the file, or its folder. */
  readonly namedAt?: Place;
}

export interface Directory {
  readonly path: string;
  /** Names, in the order in which HTCondor reads them. */
  readonly read: readonly string[];
  readonly excluded: readonly string[];
}

export type FaultKind =
  | "syntax"
  | "encoding"
  | "condition"
  | "template"
  | "missing-file"
  | "unreadable-file"
  | "include-loop"
  | "error-statement"
  | "cycle"
  | "too-large"
  | "function";

/** Something on which HTCondor exits or hangs, if it gets there. */
export interface Fault {
  readonly kind: FaultKind;
  readonly place: Place;
  readonly message: string;
  readonly fix?: Fix;
  readonly status: Status;
}

/** A place where something is read that we cannot see. */
export interface Gap {
  readonly why: "command" | "unknown-path" | "elsewhere";
  readonly place: Place | undefined;
  /** The file or folder, if its path is known. */
  readonly path?: string;
  /** How many definitions came before it. It may override those. */
  readonly after: number;
}

export interface Reading {
  /** In the order in which they were begun. */
  readonly files: LoadedFile[];
  readonly directories: Directory[];
  /** In order, in every branch. */
  readonly definitions: Definition[];
  /** The user's own `use` lines, one for each template named. */
  readonly uses: TemplateUse[];
  readonly faults: Fault[];
  readonly gaps: Gap[];
  /** The statements in branches that are false. */
  readonly skipped: Place[];
}
