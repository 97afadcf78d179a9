/** The resources that a job asks for. */
import { defaultOf } from "../../catalog/defaults";
import { UserError } from "../../text/errors";
import { KIB, MIB, parseSize } from "../sizes";
import type { Draft } from "./draft";
import { operand } from "./operand";
import { namesIn } from "./references";
import type { Kind } from "./universe";

const CUSTOM = /^request_(?!(?:cpus?|gpus?|memory|disk)$)([^_].+)$/i;
const GPU_LIMITS = [
  ["Capability", ">=", "GPUsMinCapability"],
  ["Capability", "<=", "GPUsMaxCapability"],
  ["GlobalMemoryMb", ">=", "GPUsMinMemory"],
  ["MaxSupportedVersion", ">=", "GPUsMinRuntime"],
] as const;

export function setRequests(job: Draft, { universe, gridType }: Kind): void {
  const needsSlot = universe !== "grid" || gridType === "condor";
  const usual = (resource: string) =>
    needsSlot ? defaultOf(`JOB_DEFAULT_REQUEST${resource}`, job.host.release) : undefined;
  request(job, "RequestCpus", "request_cpus", usual("CPUS"));
  request(job, "RequestMemory", "request_memory", universe === "vm" ? "MY.JobVMMemory" : usual("MEMORY"), MIB);
  request(job, "RequestDisk", "request_disk", usual("DISK"), KIB);
  request(job, "RequestGPUs", "request_gpus");
  if (job.has("RequestGPUs")) setGpuLimits(job);
  for (const name of job.names()) {
    const [, resource] = CUSTOM.exec(name) ?? [];
    if (resource) job.copyExpression(`Request${resource}`, name);
  }
}

/** `unit` is given in bytes, for a size. */
function request(job: Draft, attribute: string, command: string, otherwise?: string, unit?: number): void {
  const text = job.text(command) ?? otherwise;
  if (text === undefined || text.toLowerCase() === "undefined") return;
  // Any sizes after the first are for further tries.
  const [first = ""] = text.split(",");
  const { amount, fault } = unit === undefined ? {} : parseSize(first, unit);
  if (fault) throw new UserError(`In ${command}: ${fault.message}`);
  if (amount === undefined) job.setExpression(attribute, text, command);
  else job.set({ [attribute]: BigInt(amount) });
}

function setGpuLimits(job: Draft): void {
  job.copyExpression("RequireGPUs", "require_gpus");
  job.copyExpression("GPUsMinCapability", "gpus_minimum_capability");
  job.copyExpression("GPUsMaxCapability", "gpus_maximum_capability");
  request(job, "GPUsMinMemory", "gpus_minimum_memory", undefined, MIB);
  const [, major, minor] = /^(\d{1,9})(?:\.(\d{1,2}))?$/.exec(job.text("gpus_minimum_runtime") ?? "") ?? [];
  if (major === undefined) job.copyExpression("GPUsMinRuntime", "gpus_minimum_runtime");
  // CUDA's own numbering: 12.1 is 12010.
  else if (minor === undefined && Number(major) > 1000) job.set({ GPUsMinRuntime: BigInt(major) });
  else job.set({ GPUsMinRuntime: BigInt(major) * 1000n + BigInt(minor ?? 0) * 10n });
}

/** Each limit joins `RequireGPUs`, unless that speaks of the same property already. */
export function addGpuClauses(job: Draft): void {
  if (!job.has("RequestGPUs")) return;
  const own = job.get("RequireGPUs");
  const mentioned = namesIn(own, ["my"]);
  const limits = GPU_LIMITS.filter(([property, , limit]) => job.has(limit) && !mentioned.has(property.toLowerCase()));
  const clauses = limits.map((limit) => limit.join(" "));
  if (clauses.length > 0)
    job.setExpression("RequireGPUs", [...(own ? [operand(own, "&&")] : []), ...clauses].join(" && "));
}
