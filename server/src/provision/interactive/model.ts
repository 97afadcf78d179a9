/** What the plan sees, and what it decides. Times are seconds since 1970. */
import type { StockSettings } from "../../pools/settings/interactive";
import type { Ending } from "../back-off";
import type { Note } from "../duty";
import type { Size } from "./placeholder";

/** `taken`: a caller is moving a job onto its slot. `used`: that is over, and the caller left it behind. */
export type State = "ready" | "waiting" | "held" | "taken" | "used" | "leaving";

export interface Placeholder {
  readonly id: string;
  readonly owner: string;
  /** The key of its `Shape`. */
  readonly shape: string;
  readonly size: Size;
  readonly state: State;
  /** When the schedd last changed its status. */
  readonly since: number;
  /** It ends by itself then, unless the controller puts that off. */
  readonly until: number;
  readonly slot?: string;
  /** The token of the caller that last took it. */
  readonly takenBy?: string;
  readonly holdReason?: string;
  /** The negotiator's last word on it. */
  readonly rejection?: string;
  readonly firstStart?: number;
  readonly secondsRun: number;
}

/** One owner's placeholders of one shape. Each line is counted, refilled and backed off by itself. */
export interface Line {
  readonly owner: string;
  readonly shape: string;
}

/** A ready placeholder's hold on its slot. */
export interface Claim {
  readonly since: number;
  /** The seconds after which the slot can no longer be handed over. Infinity where there is no limit. */
  readonly worklife: number;
  /** The startd did not answer, so `worklife` is HTCondor's default. */
  readonly isGuess: boolean;
}

export interface World {
  readonly now: number;
  readonly settings: StockSettings;
  /** How far ahead a placeholder's end is set. */
  readonly lifeSeconds: number;
  /** From one round to the next. */
  readonly intervalSeconds: number;
  readonly placeholders: readonly Placeholder[];
  /** A later Poolkeeper's. They count, and are never touched. */
  readonly newer: readonly Placeholder[];
  /** By id, where they were read. */
  readonly claims?: ReadonlyMap<string, Claim>;
  /** What became of earlier ones. */
  readonly endings: readonly (Ending & Line)[];
}

export interface Launch extends Line {
  readonly size: Size;
  readonly count: number;
  readonly until: number;
  /** How many the line may have with these. */
  readonly wanted: number;
}

/** A ready placeholder that is to pass its slot on. */
export interface Relay {
  readonly id: string;
  readonly successor: Launch;
}

export type RemovalCause = "worn-out" | "relieved" | "used" | "held" | "surplus" | "unlisted" | "by-hand";

export interface StockPlan {
  readonly removals: readonly { readonly placeholder: Placeholder; readonly cause: RemovalCause }[];
  readonly renewals: readonly { readonly id: string; readonly was: number; readonly until: number }[];
  readonly launches: readonly Launch[];
  readonly relays: readonly Relay[];
  readonly notes: readonly Note[];
}

/** A renewal or a relay is due at half of a life, and must have several rounds in which to succeed. */
export const ROUNDS_A_LIFE = 6;

/** Whether it counts as one of those that are wanted. */
export const isStock = ({ state }: Placeholder): boolean => state === "ready" || state === "waiting";

/** Whether it counts against a launch. A held one may yet be released. */
export const isCounted = (placeholder: Placeholder): boolean => isStock(placeholder) || placeholder.state === "held";

export const lineKey = ({ owner, shape }: Line): string => `${owner} ${shape}`;
