/** The universe, and the attributes that only one universe has. */
import { UserError } from "../../text/errors";
import { MIB, parseSize } from "../sizes";
import { type Draft, listOf, unquoted } from "./draft";

const NUMBERS = {
  vanilla: 5n,
  docker: 5n,
  container: 5n,
  scheduler: 7n,
  grid: 9n,
  java: 10n,
  parallel: 11n,
  local: 12n,
  vm: 13n,
};
type Universe = keyof typeof NUMBERS;

export interface Kind {
  /** Docker and container jobs are vanilla ones. */
  readonly universe: Exclude<Universe, "docker" | "container">;
  readonly runtime?: "docker" | "container";
  /** In lower case. */
  readonly gridType?: string;
}

export function setUniverse(job: Draft): Kind {
  const universe = job.choice("universe", Object.keys(NUMBERS) as Universe[]) ?? "vanilla";
  job.set({ JobUniverse: NUMBERS[universe], MinHosts: 1n, MaxHosts: 1n });
  if (universe === "parallel" || job.flag("WantParallelScheduling")) setParallel(job, universe);
  if (universe === "docker" || universe === "container")
    return { universe: "vanilla", runtime: setImage(job, universe) };
  if (universe === "vm") setVm(job);
  if (universe === "grid") return { universe, gridType: setGrid(job) };
  const hasImage = (job.text("container_image") ?? job.text("docker_image")) !== undefined;
  const contained = hasImage && (universe === "vanilla" || universe === "local");
  return contained ? { universe, runtime: setImage(job, "container") } : { universe };
}

export function imageKind(image: string): "docker" | "sif" | "folder" {
  return image.startsWith("docker:") ? "docker" : image.endsWith(".sif") ? "sif" : "folder";
}

function setImage(job: Draft, runtime: "docker" | "container"): typeof runtime {
  const docker = runtime === "docker" ? job.required("docker_image", "The docker universe") : job.text("docker_image");
  if (docker !== undefined && job.text("container_image") !== undefined)
    throw new UserError("A job has one image. Remove docker_image or container_image.");
  job.set({ [runtime === "docker" ? "WantDocker" : "WantContainer"]: true });
  if (docker === undefined) {
    const image = unquoted(job.required("container_image", "The container universe"));
    const wish = { docker: "WantDockerImage", sif: "WantSIF", folder: "WantSandboxImage" }[imageKind(image)];
    job.set({ ContainerImage: image, [wish]: true });
  } else {
    job.set({ DockerImage: unquoted(docker), WantDockerImage: runtime === "container" || undefined });
  }
  return runtime;
}

function setParallel(job: Draft, universe: Universe): void {
  const hosts = leadingInteger(
    job.known("machine_count") ?? job.known("node_count") ?? job.required("machine_count", "A parallel job"),
  );
  job.set({ MinHosts: hosts, MaxHosts: hosts, RequestCpus: 1n });
  job.set(universe === "parallel" ? { WantIOProxy: true, JobRequiresSandbox: true } : { WantParallelScheduling: true });
}

function setGrid(job: Draft): string | undefined {
  const resource = job.required("grid_resource", "The grid universe");
  job.set({ GridResource: resource });
  return listOf(resource.toLowerCase(), /\s/)[0];
}

function setVm(job: Draft): void {
  const type = job.required("vm_type", "The vm universe").toLowerCase();
  const { amount = 0 } = parseSize(job.known("vm_memory") ?? job.known("request_memory") ?? "", MIB);
  if (amount <= 0) throw new UserError("The vm universe needs vm_memory, as a size such as 2 GB.");
  const networking = job.flag("vm_networking") ?? false;
  const cpus = leadingInteger(job.known("vm_vcpus") ?? job.known("request_cpus") ?? "");
  job.set({
    JobVMType: type,
    JobVMMemory: BigInt(amount),
    JobVM_VCPUS: cpus > 1n ? cpus : 1n,
    JobVMCheckpoint: job.flag("vm_checkpoint") ?? false,
    JobVMNetworking: networking,
    JobVMNetworkingType: networking ? job.text("vm_networking_type") : undefined,
    JobVMVNCConsole: job.flag("vm_vnc") ?? false,
    JobVM_MACADDR: job.text("vm_macaddr"),
    JobVMHardwareVT: (type === "xen" && job.text("xen_kernel")?.toLowerCase() === "vmx") || undefined,
    VMPARAM_vm_Disk: job.text("vm_disk"),
  });
}

/** C's `atoi`. */
function leadingInteger(text: string): bigint {
  return BigInt(/^\s*\+?(-?\d+)/.exec(text)?.[1] ?? 0);
}
