import type { Plan } from "../pools/actions/plan";
import type { Pool } from "../pools/pool";

/** Whose a job is. It is the duty's only if all of these match. */
export interface Tag {
  readonly kind: string;
  readonly name: string;
  readonly account: string;
}

/** Something that the controller has to say, whether or not it acts. */
export interface Note {
  readonly level: "info" | "warning";
  /** Stable, for programs that read the log: "at-cap". */
  readonly code: string;
  /** Whole sentences. */
  readonly message: string;
}

/** One change that a round wants. It is planned only when its turn comes, so it sees what the earlier ones did. */
export interface Move {
  /** Whole sentences: what, and why. */
  readonly reason: string;
  plan(signal?: AbortSignal): Promise<Plan>;
}

export interface Decision {
  /** One sentence on how things stand. */
  readonly summary: string;
  readonly notes: readonly Note[];
  /** Made in this order. */
  readonly moves: readonly Move[];
}

/** One thing that the controller maintains. It keeps no state: every round starts from what the daemons say. */
export interface Duty {
  readonly tag: Tag;
  readonly pool: Pool;
  /** As the settings name it. Absent where the pool has only one. */
  readonly schedd: string | undefined;
  /** Its entry in the settings, with the fields of `controller`. */
  readonly settings: object;
  /** Any more pools that it needs. */
  readonly otherPools?: readonly Pool[];
  /** Looks, and changes nothing. It rejects if anything that it needs cannot be seen. */
  decide(signal?: AbortSignal): Promise<Decision>;
}
