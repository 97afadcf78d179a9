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
  /** When it may start, or since when it might have. A requeue sets it anew. */
  readonly eligibleAt: number;
  readonly demand: Demand;
  /** Of a task of an array, or of all its tasks that wait. */
  readonly array?: { readonly id: string; readonly tasks: number; readonly throttle?: number };
}

/** What a job asks for. Of an array, what each task does. */
export interface Demand {
  readonly minNodes: number;
  readonly maxNodes: number;
  readonly tasks: number;
  readonly cpusPerTask: number;
  readonly minCpusPerNode: number;
  /** 0 where it is not given, and then `minCpusPerNode` and the tasks decide. */
  readonly cpusPerGpu: number;
  /** 0 MiB is all that the node has. */
  readonly memory: { readonly per: "node" | "cpu" | "gpu"; readonly MiB: number };
  readonly gpus: { readonly perNode: number; readonly perTask: number; readonly perJob: number };
  /** As `--constraint` was given it. */
  readonly constraint: string;
  readonly exclusive: boolean;
  /** `--exclusive=user`, `=mcs` and `=topo` keep others off its nodes, but take no more CPUs than were asked for. */
  readonly sharesWithOwn?: true;
  /** Absent where there is no limit. */
  readonly limitMinutes?: number;
  readonly licences: readonly { readonly name: string; readonly amount: number }[];
  /** One of them is enough, and Slurm takes the first that is free: `a:2|b`, from 25.05. */
  readonly anyLicence?: true;
  readonly requiredNodes: readonly string[];
  readonly excludedNodes: readonly string[];
  /** What else it needs of its nodes, in words: "the resource fpga". */
  readonly extras: readonly string[];
}

/** A job that ended badly, and that Slurm will not run again. */
export interface EndedJob extends Pick<SlurmJob, "id" | "name" | "user" | "state" | "nodes"> {
  readonly endedAt: number;
  readonly exitCode?: number;
  readonly signal?: number;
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
  readonly allocatedGpus: number;
  readonly features: readonly string[];
  /** When its slurmd started. 0 if none has. */
  readonly startedAt: number;
  /** When it last had a job, or else when it registered. */
  readonly lastBusy: number;
  readonly reason?: string;
}
