/** Slurm's jobs and nodes, the same from every release. Times are seconds since 1970, and memory is in MiB. */

export interface SlurmJob {
  /** As scancel takes it: `12`, `12_3`, or for an array's waiting tasks `12_[4-9]`. */
  readonly id: string;
  readonly name: string;
  readonly user: string;
  readonly partitions: readonly string[];
  /** `PENDING`, `RUNNING` and so on. */
  readonly state: string;
  readonly reason: string;
  readonly submittedAt: number;
  /** The nodes that it runs on. */
  readonly nodes: readonly string[];
}

export interface SlurmNode {
  readonly name: string;
  /** Such as `IDLE` and `DRAIN`, in upper case. */
  readonly states: readonly string[];
  readonly partitions: readonly string[];
  readonly cpus: number;
  readonly allocatedCpus: number;
  readonly memoryMiB: number;
  readonly allocatedMemoryMiB: number;
  readonly gpus: number;
  readonly features: readonly string[];
  /** When it last had a job, or else when it registered. */
  readonly lastBusy: number;
  readonly reason?: string;
}
