/** condor_submit adds clauses to the user's requirements. It leaves most of them out if the user speaks of the same thing. */
import { Evaluator } from "../../classad/evaluator";
import { printExpression, quoteString } from "../../classad/printer";
import { Scope, UNDEFINED } from "../../classad/value";
import { UserError } from "../../text/errors";
import type { Draft } from "./draft";
import { isDeferred } from "./policy";
import { namesIn } from "./references";
import { transferClauses } from "./transfer";
import { imageKind, type Kind } from "./universe";

/** Whether the user's own requirements speak of any of these attributes of the slot. */
type Mentions = (...names: string[]) => boolean;
/** A clause, or `false` where it is not wanted. */
type Clauses = (string | false)[];

const OPERATING_SYSTEM = ["OpSys", "OpSysAndVer", "OpSysLongName", "OpSysShortName", "OpSysName", "OpSysLegacy"];
const IMAGE_SUPPORT = { docker: "TARGET.HasDockerURL", sif: "TARGET.HasSIF", folder: "TARGET.HasSandboxImage" };
const IN_TIME =
  "(((time() + ScheddInterval) >= (DeferralTime - DeferralPrepTime)) && (time() < (DeferralTime + DeferralWindow)))";
const FREE_MAC =
  '((MY.VM_CkptMac =?= undefined) || (TARGET.VM_All_Guest_Macs =?= undefined) || (stringListIMember(MY.VM_CkptMac, TARGET.VM_All_Guest_Macs, ",") == false))';

export function setRequirements(job: Draft, kind: Kind): void {
  // +Requirements is taken as it is.
  if (job.text("MY.Requirements") !== undefined) return;
  const text = job.text("requirements");
  const own = text === undefined ? undefined : job.parse(text, "requirements");
  const names = namesIn(own);
  const mentions: Mentions = (...some) => some.some((name) => names.has(name.toLowerCase()));
  const matched = kind.universe !== "grid" || kind.gridType === "condor";
  if (matched && mentions("Requirements"))
    throw new UserError("requirements refers to itself. For its earlier value, write $(requirements).");
  const clauses = [own !== undefined && `(${printExpression(own)})`, ...(matched ? added(job, kind, mentions) : [])];
  job.setExpression("Requirements", clauses.filter(Boolean).join(" && ") || "true", "requirements");
}

function added(job: Draft, kind: Kind, mentions: Mentions): Clauses {
  const { universe } = kind;
  const deferred = isDeferred(job);
  if (deferred && !job.has("ScheddInterval")) job.set({ ScheddInterval: 300n });
  return [
    ...platform(job, kind, mentions),
    disk(job, kind, mentions),
    ...(universe === "vm"
      ? vmResources(job, mentions)
      : [exceeds(job, "RequestMemory", 1) && "(TARGET.Memory >= RequestMemory)"]),
    universe !== "grid" && !mentions("Cpus") && exceeds(job, "RequestCpus", 1) && "(TARGET.Cpus >= RequestCpus)",
    ...customResources(job, mentions),
    job.literal("EncryptExecuteDirectory") === true &&
      !mentions("EncryptExecuteDirectory") &&
      "TARGET.HasEncryptExecuteDirectory",
    ...(["vanilla", "parallel", "java", "vm"].includes(universe) ? transferClauses(job, mentions) : []),
    deferred && universe !== "local" && "TARGET.HasJobDeferral",
    deferred && IN_TIME,
    job.literal("WantFTOnCheckpoint") === true &&
      !mentions("HasSelfCheckpointTransfers") &&
      "TARGET.HasSelfCheckpointTransfers",
    cuda(job),
  ];
}

function platform(job: Draft, { universe, runtime }: Kind, mentions: Mentions): Clauses {
  if (universe === "java") return ["TARGET.HasJava"];
  const arch = !mentions("Arch") && `(TARGET.Arch == ${quoteString(job.submitter.arch)})`;
  if (universe === "vm") {
    return [
      arch,
      !mentions("HasVM") && "(TARGET.HasVM =?= true)",
      !mentions("VM_Type") && "(TARGET.VM_Type == MY.JobVMType)",
      !mentions("VM_AvailNum") && "(TARGET.VM_AvailNum > 0)",
      job.literal("JobVMCheckpoint") === true && !mentions("VM_CkptMac") && FREE_MAC,
    ];
  }
  if (runtime === "docker") {
    const siteNetwork = !["", "host", "none", "nat"].includes(job.string("DockerNetworkType") ?? "");
    return [arch, "TARGET.HasDocker", siteNetwork && "StringListMember(My.DockerNetworkType, TARGET.DockerNetworks)"];
  }
  if (runtime === "container") {
    const image = job.has("DockerImage") ? "docker" : imageKind(job.string("ContainerImage") ?? "");
    return [arch, "TARGET.HasContainer", IMAGE_SUPPORT[image]];
  }
  return [arch, !mentions(...OPERATING_SYSTEM) && `(TARGET.OpSys == ${quoteString(job.submitter.opSys)})`];
}

function disk(job: Draft, { universe }: Kind, mentions: Mentions): string | false {
  const requested = "(TARGET.Disk >= RequestDisk)";
  if (mentions("Disk")) return universe !== "vm" && job.has("RequestDisk") && requested;
  if (job.has("RequestDisk")) return exceeds(job, "RequestDisk", 0) && requested;
  return `(TARGET.${universe === "vm" ? "TotalDisk" : "Disk"} >= DiskUsage)`;
}

function vmResources(job: Draft, mentions: Mentions): Clauses {
  const networking = job.literal("JobVMNetworking") === true;
  return [
    job.string("JobVMType") !== "xen" && "(TARGET.TotalMemory >= MY.JobVMMemory)",
    !mentions("VM_Memory") && "(TARGET.VM_Memory >= MY.JobVMMemory)",
    job.literal("JobVMHardwareVT") === true && !mentions("VM_HardwareVT") && "TARGET.VM_HardwareVT",
    networking && !mentions("VM_Networking") && "TARGET.VM_Networking",
    networking &&
      job.has("JobVMNetworkingType") &&
      'stringListIMember(JobVMNetworkingType, TARGET.VM_Networking_Types, ",")',
  ];
}

/** Any attribute that begins with `Request` counts, even a custom one such as `+RequestedChroot`. */
function customResources(job: Draft, mentions: Mentions): Clauses {
  const ad = job.finish();
  const evaluator = new Evaluator(job.host);
  const requests = ad.entries().filter(([name]) => /^request(?!(?:cpus|disk|memory)$)[^_]./i.test(name));
  requests.sort(([a], [b]) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1));
  return requests.map(([name, expr]) => {
    const resource = name.slice("Request".length);
    if (mentions(resource)) return false;
    const value = evaluator.evaluate(expr, new Scope(ad));
    if (typeof value === "string") return value !== "" && `regexp(${name}, TARGET.${resource})`;
    const wanted = value === UNDEFINED || ((typeof value === "bigint" || typeof value === "number") && value > 0);
    if (!job.has(`Require${resource}`)) return wanted && `(TARGET.${resource} >= ${name})`;
    return wanted && `(countMatches(MY.Require${resource}, TARGET.Available${resource}) >= ${name})`;
  });
}

function cuda(job: Draft): string | false {
  const version = job.string("CUDAVersion");
  if (version === undefined) return false;
  const [, major, minor] = /^(\d+)(?:\.(\d+))?$/.exec(version) ?? [];
  if (major === undefined) throw new UserError(`cuda_version must be a version such as 12.1, and "${version}" is not.`);
  const isNumbered = minor === undefined && Number(major) >= 1000;
  job.set({ CUDAVersion: isNumbered ? BigInt(major) : BigInt(major) * 1000n + (BigInt(minor ?? 0) % 100n) });
  return "CUDAVersion <= TARGET.CUDAMaxSupportedVersion";
}

/** Whether the request may come to more than `least`. */
function exceeds(job: Draft, request: string, least: number): boolean {
  const value = job.literal(request);
  return typeof value === "bigint" || typeof value === "number" ? value > least : job.has(request);
}
