import type { AdKind } from "./attributes";
import type { Lifetime } from "./history";
import type { Release } from "./release";

export type KnobType = "string" | "path" | "boolean" | "integer" | "real" | "list" | "expression" | "transform";

/** The ads that an expression sees as `MY` and `TARGET`. */
export interface Scope {
  readonly my: AdKind;
  readonly target?: AdKind;
}

export interface Knob extends Lifetime {
  /** For a name that HTCondor composes, the varying parts are in angle brackets: `SLOT_TYPE_<N>`. */
  readonly name: string;
  readonly type: KnobType;
  readonly summary?: string;
  /** The address of its entry in the manual. */
  readonly manual?: string;
  readonly unit?: string;
  readonly min?: number;
  readonly max?: number;
  /** What a daemon checks as it reads the knob, and exits over: the type, or the type and the range too. */
  readonly enforced?: "type" | "range";
  /** The words that the value, or each item of a list, is chosen from. */
  readonly choices?: readonly string[];
  readonly scope?: Scope;
  /** What an expression should come to. */
  readonly result?: "boolean" | "number" | "string";
  /** Whether a change needs a restart, and not only a reconfig. */
  readonly restart?: boolean;
  /** A knob with the same meaning, so that renaming is a safe fix. Without `removed`, the old name still works. */
  readonly replacedBy?: string;
  /** What to do now that it is removed. */
  readonly instead?: string;
  /** By the value, or the item of a list, in lower case. */
  readonly removedValues?: Readonly<Record<string, { readonly removed: Release; readonly instead: string }>>;
  /** A pattern so wide, like `<NAME>_LIMIT`, that a name which fits it may still be a typo or a site's own. */
  readonly loose?: boolean;
}
