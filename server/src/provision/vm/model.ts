/** What the parts of a fleet hand each other. Times are seconds since 1970. */
import type { Vm } from "../../pools/settings/vm";

/** All that one guest is told. It holds a secret, so it goes nowhere but onto the seed disk. */
export interface Seed {
  readonly name: string;
  readonly fleet: string;
  readonly collector: string;
  readonly token: string;
  readonly tokenExpires: number;
  /** Of the VM. */
  readonly cores: number;
  readonly memoryMiB: number;
  readonly idleSeconds: number;
  readonly joinSeconds: number;
}

/** An image that has passed its check. */
export interface Image {
  readonly format: "qcow2" | "raw" | "vmware";
  /** Of the file. */
  readonly bytes: number;
  /** Of the disk that the guest sees. */
  readonly virtualBytes: number;
}

/** So many guests, asked for at once and fed to the queue in batches. It is kept in the schedd. */
export interface GuestRequest {
  readonly id: string;
  readonly vm: Vm;
  readonly count: number;
  /** How many of them have yet to be submitted. */
  readonly owed: number;
}

/** A VM job of the fleet's that is in the queue. */
export interface VmJob {
  /** "12.0" */
  readonly id: string;
  /** The guest's. */
  readonly name: string;
  readonly state: "waiting" | "running" | "suspended" | "held" | "leaving";
  /** When it came into that state. */
  readonly since: number;
  readonly host?: string;
  /** The name of the host's slot. */
  readonly slot?: string;
  readonly holdReason?: string;
  readonly cores: number;
  readonly memoryMiB: number;
  readonly tokenExpires: number;
  /** The id of the request that it was submitted for. Absent for one that waiting jobs called for. */
  readonly request?: string;
}

/** Guests to submit together. */
export interface Batch {
  readonly count: number;
  /** Absent where they are the fleet's own kind, for waiting jobs. */
  readonly request?: GuestRequest;
  /** Whole sentences. */
  readonly reason: string;
}
