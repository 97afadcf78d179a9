/** The same words for the sidebar and the shell. */
import { count } from "../../text/wording";
import type { Job, JobState } from "./job";
import type { Tally } from "./queue";
import type { Use } from "./use";

const STATE_ORDER: readonly JobState[] = [
  "running",
  "transferring",
  "blocked",
  "idle",
  "preparing",
  "suspended",
  "held",
  "completed",
  "removed",
  "unknown",
];

export function describeTally(tally: Tally): string {
  return STATE_ORDER.flatMap((state) => (tally.has(state) ? `${tally.get(state)} ${state}` : [])).join(", ");
}

const WAYS: Record<string, string> = { flock: "flocked", route: "routed", "condor-c": "sent by Condor-C" };

/** "routed to campus". Nothing for an ordinary job. */
export function describeTravel({ travel }: Job): string | undefined {
  if (!travel) return undefined;
  const { sentBy, runsIn, copyOf } = travel;
  const way = sentBy && [WAYS[sentBy], runsIn].filter(Boolean).join(" to ");
  return [copyOf && `copy of ${copyOf}`, way].filter(Boolean).join(", ");
}

export function describeUse({ cpus, cpusInUse }: Use): string {
  return `${cpusInUse} of ${count(cpus, "core")} in use`;
}

export function describeFree({ cpus, freeCpus, freeMemoryMiB, gpus, freeGpus }: Use): string {
  const gpuPart = gpus > 0 ? `, ${freeGpus} of ${count(gpus, "GPU")}` : "";
  return `${freeCpus} of ${count(cpus, "core")}, ${describeMemory(freeMemoryMiB)}${gpuPart}`;
}

export function describeMemory(mebibytes: number): string {
  if (mebibytes < 1024) return `${mebibytes} MiB`;
  const [size, unit] = mebibytes < 1024 ** 2 ? [mebibytes / 1024, "GiB"] : [mebibytes / 1024 ** 2, "TiB"];
  return `${Number(size.toFixed(size < 100 ? 1 : 0))} ${unit}`;
}

export function describeVersions(versions: ReadonlyMap<string, number>): string {
  return [...versions]
    .map(([version, daemons]) => (versions.size > 1 ? `${version} (${daemons})` : version))
    .join(", ");
}

/** A whole number, with commas between its thousands. */
export function figure(amount: number): string {
  return String(Math.round(amount)).replace(/\B(?=(\d{3})+$)/g, ",");
}
