/** What a comparison finds. Nothing in it is secret. */

export interface Side {
  /** Expanded. `null` if it is unset or empty. What cannot be known is in angle brackets. */
  readonly value: string | null;
  /** A file and a line, or words such as `<Default>`. `null` if nothing sets it. */
  readonly origin: string | null;
}

/**
 * - changed: the daemon would have another value, or none, if it read the tree.
 * - overridden: it has another value than the tree's, from something that wins over every file.
 * - outside: only the daemon has it, from its environment or from a part of the tree that cannot be seen.
 * - unknown: the two may differ.
 */
export type Kind = "changed" | "overridden" | "outside" | "unknown";

export interface Difference {
  readonly name: string;
  readonly kind: Kind;
  readonly running: Side;
  readonly tree: Side;
  /** For a change. `reconfig` means that the knob is not known to need more. */
  readonly needs?: "reconfig" | "restart";
  /** The same in a sentence, or why the knob is listed. */
  readonly remark: string;
}

export interface Drift {
  /** `TYPE/NAME`. */
  readonly target: string;
  readonly release: string;
  /** Whether any knob is changed or overridden. */
  readonly drifted: boolean;
  readonly summary: string;
  readonly differences: readonly Difference[];
  /** Knobs that need a restart, and that agree only by the word of a daemon that has been reconfigured. */
  readonly unconfirmed: readonly string[];
  readonly notes: readonly string[];
}
