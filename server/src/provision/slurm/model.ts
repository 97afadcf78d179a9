/** What the plan sees, and what it answers. Times are seconds since 1970, and memory is in MiB. */
import type { SlurmSettings } from "../../pools/settings/slurm";
import type { SlurmJob, SlurmNode } from "../../tools/slurm/records";
import type { Note } from "../duty";

export interface Size {
  readonly cores: number;
  readonly memoryMiB: number;
  readonly gpus: number;
}

/** A pilot to be submitted. */
export interface PilotRequest extends Size {
  /** Those that its node must offer. */
  readonly features: readonly string[];
  /** Preferred, never required. */
  readonly rack?: string;
  /** The first Slurm job that it is for: `12`, or of an array the first task that waited, `12_4`. */
  readonly job?: string;
  /** The Slurm job that needs this pilot and others at once, and how many nodes that job is to have. */
  readonly gang?: { readonly job: string; readonly size: number };
}

/** A pilot in HTCondor's queue. */
export interface Pilot extends PilotRequest {
  /** `CLUSTER.PROC`. */
  readonly id: string;
  /** The name that its Slurm node has, or will have. */
  readonly node: string;
  readonly state: "queued" | "running" | "held" | "leaving";
  readonly submittedAt: number;
  readonly startedAt?: number;
  readonly machine?: string;
  readonly holdReason?: string;
}

export interface EndedPilot extends Pilot {
  readonly endedAt: number;
}

/** What one partitionable or static slot that would accept a pilot can give it. */
export interface Capacity {
  readonly machine: string;
  readonly partitionable: boolean;
  readonly total: Size;
  /** Nothing, while it drains. */
  readonly free: Size;
  readonly features: readonly string[];
  readonly rack?: string;
}

export interface World {
  readonly now: number;
  readonly settings: SlurmSettings;
  /** The partition's jobs, waiting or not. */
  readonly jobs: readonly SlurmJob[];
  /** The partition's nodes, without the placeholders. Some may be the site's own, and no pilot's. */
  readonly nodes: readonly SlurmNode[];
  readonly pilots: readonly Pilot[];
  /** Recent pilots that retired or were withdrawn. They tell which jobs have had pilots in vain. */
  readonly ended?: readonly EndedPilot[];
  readonly capacity: readonly Capacity[];
  /** How many of each licence are free. Of one that is not listed, the plan counts on enough for one more job. */
  readonly licences?: ReadonlyMap<string, number>;
  /** Queued pilots, by id, for which a machine drains or holds its room. Their gangs may outwait `waitMinutes`. */
  readonly makingRoom?: readonly string[];
  /** While pilots keep failing: when the next may be tried. */
  readonly backOffUntil?: number;
}

export interface Launch {
  readonly pilots: readonly PilotRequest[];
  /** The Slurm jobs that they are for. */
  readonly jobs: readonly string[];
  readonly reason: string;
}

export interface Verdict {
  readonly job: string;
  readonly outcome: "launching" | "covered" | "capped" | "backing-off" | "never" | "not-helped";
  readonly reason: string;
  /** Those already in HTCondor's queue, by id, whose room is counted for the job. */
  readonly pilots?: readonly string[];
}

export interface PilotPlan {
  readonly launches: readonly Launch[];
  /** Nodes to drain in Slurm. Their pilots leave by themselves once they are idle. */
  readonly retirements: readonly { readonly node: string; readonly reason: string }[];
  /** Pilots that serve no node, to be removed from HTCondor's queue. */
  readonly withdrawals: readonly { readonly id: string; readonly reason: string }[];
  /** Pilots' nodes that no running pilot serves, to be set down and deleted. */
  readonly stale: readonly { readonly node: string; readonly reason: string }[];
  /** Queued pilots, by id, that fit nowhere now and have waited long enough for a drain. */
  readonly needRoom: readonly string[];
  /** One for each waiting job. */
  readonly verdicts: readonly Verdict[];
  readonly notes: readonly Note[];
}
