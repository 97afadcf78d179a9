import { isFree, isInUse, type Slot } from "./slot";

/** What some slots have. What is neither in use nor free is drained, or kept by its machine's owner. */
export interface Use {
  readonly cpus: number;
  readonly cpusInUse: number;
  readonly freeCpus: number;
  readonly freeMemoryMiB: number;
  readonly gpus: number;
  readonly freeGpus: number;
}

export function useOf(slots: Iterable<Slot>): Use {
  const use = { cpus: 0, cpusInUse: 0, freeCpus: 0, freeMemoryMiB: 0, gpus: 0, freeGpus: 0 };
  for (const slot of slots) {
    if (slot.backfill) continue;
    use.cpus += slot.cpus;
    use.gpus += slot.gpus;
    if (isInUse(slot)) use.cpusInUse += slot.cpus;
    if (!isFree(slot)) continue;
    use.freeCpus += slot.cpus;
    use.freeMemoryMiB += slot.memoryMiB;
    use.freeGpus += slot.gpus;
  }
  return use;
}
