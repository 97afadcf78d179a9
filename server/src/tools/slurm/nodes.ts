import type { ToolCall } from "../call";
import { words } from "./fields";
import type { SlurmNode } from "./records";
import { gpusIn } from "./resources";
import { type Field, scontrolShow } from "./scontrol-show";

/** The nodes of every partition, without the placeholders. */
export function slurmNodes(): ToolCall<SlurmNode[]> {
  return scontrolShow("nodes", "NodeName", (records) =>
    records.map(toNode).filter(({ states }) => !states.includes("FUTURE")),
  );
}

function toNode(field: Field): SlurmNode {
  // A time that never was is "Unknown" or "None".
  const number = (name: string) => Number(field(name)) || 0;
  const reason = field("Reason").replace(/ \[[^[\]@]*@[^[\]]*\]$/, "");
  return {
    name: field("NodeName"),
    states: field("State").toUpperCase().split("+"),
    partitions: words(field("Partitions")),
    cpus: number("CPUEfctv") || number("CPUTot"),
    allocatedCpus: number("CPUAlloc"),
    memoryMiB: number("RealMemory") - number("MemSpecLimit"),
    allocatedMemoryMiB: number("AllocMem"),
    gpus: gpusIn(field("Gres")),
    allocatedGpus: gpusIn(field("GresUsed")),
    features: words(field("ActiveFeatures")),
    startedAt: number("SlurmdStartTime"),
    lastBusy: Math.max(number("LastBusyTime"), number("SlurmdStartTime")),
    reason: reason === "" ? undefined : reason,
  };
}
