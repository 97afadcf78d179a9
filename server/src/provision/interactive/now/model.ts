import type { ClassAd } from "../../../classad/ad";
import type { Schedd } from "../../../pools/jobs/schedds";
import type { Access, Pool } from "../../../pools/pool";
import type { Tag } from "../../duty";

/** Where a job is to be started. A slot can pass only between jobs of one schedd. */
export interface Venue {
  readonly pool: Pool;
  readonly access: Access;
  readonly schedd: Schedd;
  /** Of the placeholders that the settings share among all users. */
  readonly shared: readonly Tag[];
}

/** A running job that could give up its slot. */
export interface Victim {
  readonly id: string;
  readonly owner: string;
  readonly kind: "own placeholder" | "shared placeholder" | "job";
  readonly slot: string;
  readonly cores: number;
  readonly memoryMiB: number;
  readonly gpus: number;
  readonly ranSeconds: number;
  readonly ad: ClassAd;
}

/** Victims whose slots, put together, can run the job. */
export interface Choice {
  readonly victims: readonly Victim[];
  /** The partitionable slot that they all belong to. */
  readonly parent: string;
}

/** Which running jobs may be evicted if no placeholder will do: any, or those with these ids. */
export type Evictable = "any" | readonly string[];

/** What could be done for a job, as things stood a moment ago. */
export interface Prospect {
  readonly venue: Venue;
  readonly id: string;
  /** The job's ad, from the history if it has left the queue. */
  readonly job: ClassAd;
  /** In milliseconds since 1970. */
  readonly seenAt: number;
  readonly choice?: Choice;
  /** Why an idle job has no choice, in whole sentences. */
  readonly reasons: readonly string[];
  /** The job lacks only a placeholder, and the caller could start one for it. */
  readonly wantsPlaceholder: boolean;
}

/** `poolkeeper now --format json` prints this, so its fields are public. */
export interface NowResult {
  readonly job: string;
  readonly schedd: string;
  readonly outcome: "started" | "started-by-itself" | "queued" | "failed" | "unknown";
  /** Whole sentences, a line for each matter. */
  readonly message: string;
  readonly slot?: string;
  /** Those that were told to give up their slots. */
  readonly victims: readonly Pick<Victim, "id" | "owner" | "kind">[];
  /** When the placeholder that was started for the caller could be running. */
  readonly retryAfterSeconds?: number;
}

export const isPlaceholder = ({ kind }: Pick<Victim, "kind">): boolean => kind !== "job";

/** The ids of the jobs that would lose their work. They are what the user must consent to. */
export function evictedBy(choice: Choice | undefined): string[] {
  return (choice?.victims ?? []).filter((victim) => !isPlaceholder(victim)).map(({ id }) => id);
}
