/** What a round sees of a fleet, and what it decides. Times are seconds since 1970. */
import type { FleetSettings } from "../../pools/settings/vm";
import type { Note } from "../duty";
import type { Batch, GuestRequest, VmJob } from "./model";

export interface Room {
  readonly cores: number;
  readonly memoryMiB: number;
}

/** A VM job, with what the controller needs to judge its present run. */
export interface FleetJob extends VmJob {
  /** Of its latest run. */
  readonly startedAt?: number;
  /** When its guest started, put later by the time that it was suspended. Absent while its files are on their way. */
  readonly awakeSince?: number;
  readonly heldByHand: boolean;
  /** What an earlier round saw in this run. */
  readonly seen?: "joined" | "worked";
}

/** A user's job that runs in a guest. */
export interface Payload {
  /** "12.0" */
  readonly id: string;
  readonly schedd?: string;
  readonly user?: string;
}

/** A slot of the VM pool that says it is in one of the fleet's guests. */
export interface GuestSlot extends Room {
  readonly name: string;
  /** The guest's name, as the slot gives it. */
  readonly guest: string;
  /** It differs from boot to boot. */
  readonly machine: string;
  /** Who the collector took its sender for. */
  readonly identity?: string;
  readonly type: string;
  readonly state: string;
  readonly activity: string;
  /** By the collector's clock. */
  readonly heardAt: number;
  /** Its startd has run a job, if only between two rounds. */
  readonly hasWorked: boolean;
  readonly payload?: Payload;
}

/** "missing": it should have joined by now, and has not. "silent": it did join, and the collector no longer has it. */
export type Standing =
  "waiting" | "held" | "leaving" | "suspended" | "booting" | "missing" | "silent" | "idle" | "busy";

/** A VM job, tied to its host (`job.host`), its guest's slots and their payloads. */
export interface JoinedGuest {
  readonly job: FleetJob;
  readonly standing: Standing;
  /** Of the present boot only. */
  readonly slots: readonly GuestSlot[];
  readonly payloads: readonly Payload[];
  /** What more it could run now. */
  readonly free: Room;
  /** Whole sentences, where something is amiss. */
  readonly problem?: string;
}

export interface Guests {
  readonly guests: readonly JoinedGuest[];
  /** Slots of no running VM job: left by a guest that was cut off or by an earlier boot, or only claiming a name. */
  readonly strays: readonly GuestSlot[];
}

/** A guest that has left the queue, and never worked. */
export interface Failure extends Pick<VmJob, "id" | "name" | "host"> {
  readonly at: number;
  /** Whole sentences. */
  readonly cause: string;
}

/** Idle jobs of one submitter that are alike in all that matching can reach. `Room` is what each takes of a guest. */
export interface WaitingJobs extends Room {
  readonly schedd: string;
  readonly submitter: string;
  readonly count: number;
  /** The id of one of them. */
  readonly example: string;
  /** Why no guest could run them, in whole sentences. */
  readonly obstacle?: string;
  /** Guests that could have run them came and went unused. */
  readonly passedOver: boolean;
}

/** All that the plan goes by. */
export interface World extends Guests {
  readonly now: number;
  /** Its caps are those that a later release's jobs leave. */
  readonly settings: FleetSettings;
  readonly requests: readonly GuestRequest[];
  readonly waiting: readonly WaitingJobs[];
  /** Why the fleet's image cannot be used. */
  readonly badImage?: string;
  /** The VM pool's collector has only just started, or a schedd did not answer: there may be more than was seen. */
  readonly partial: boolean;
  readonly backOffUntil?: number;
  /** When jobs that were passed over may have one more guest. */
  readonly trialAt?: number;
}

export interface Removal {
  readonly job: FleetJob;
  /** "failed" counts towards the back-off. */
  readonly kind: "failed" | "expiring" | "surplus";
  /** Its guest joined and has had its time, so no request is owed another. */
  readonly hasServed?: boolean;
  /** Whole sentences. */
  readonly reason: string;
}

export interface FleetPlan {
  /** How many more guests the waiting jobs could use, beside those that run and those of requests. */
  readonly wanted: number;
  readonly batches: readonly Batch[];
  /** What held the batches back: "the cap of 4 guests". */
  readonly limit?: string;
  readonly removals: readonly Removal[];
  /** The VM jobs in which to record what was seen of their guests. */
  readonly sightings: readonly { readonly job: FleetJob; readonly seen: "joined" | "worked" }[];
  readonly notes: readonly Note[];
}
