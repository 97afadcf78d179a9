/** VM jobs as a submit file. */
import path from "node:path/posix";
import type { Release } from "../../../catalog/release";
import type { Vm } from "../../../pools/settings/vm";
import { configString, configText } from "../../../recipes/quote";
import { GUEST_MEMORY, GUEST_NAME, GUEST_REQUEST, LAUNCHER, TOKEN_EXPIRES } from "../../../recipes/vm/names";
import { UserError } from "../../../text/errors";
import type { Image } from "../model";
import { checkCombination, isTakenForCd } from "./combination";
import { FORMS } from "./forms";

const MIB = 2 ** 20;
/** QEMU's own memory. It needs as much again for the code that it translates when it emulates. */
const HYPERVISOR_MIB = 256;
/** For the seed, the console and the tables of a qcow2. */
const SPARE_DISK_MIB = 64;
const LEAST_JOIN_SECONDS = 60;

export interface SeededGuest {
  readonly name: string;
  /** Its absolute path on the access point. */
  readonly seedFile: string;
  readonly tokenExpires: number;
}

export interface VmSubmission {
  readonly vm: Vm;
  readonly image: Image;
  readonly release: Release;
  /** The absolute path, on the access point, of the folder that has the `launcherFiles`. */
  readonly folder: string;
  /** So many plain VMs, or guests that join a pool. */
  readonly jobs: number | readonly SeededGuest[];
  /** The id of the request that they are for. */
  readonly request?: string;
  /** A job does not start once its token has less than this left. */
  readonly joinSeconds?: number;
  /** For all the jobs, such as `tagLines`. */
  readonly lines?: readonly string[];
}

/** Throws a `UserError` for what no host could run. */
export function vmSubmitText(submission: VmSubmission): string {
  const { vm, image, release, folder, jobs, request, joinSeconds = LEAST_JOIN_SECONDS, lines = [] } = submission;
  const seeded = typeof jobs !== "number";
  checkCombination(vm, release, seeded);
  const form = FORMS[vm.launcher](vm, image, listable(folder), seeded);
  const clauses = [
    `TARGET.OpSys == "${vm.platform.toUpperCase()}"`,
    'TARGET.Arch == "X86_64"',
    ...form.clauses,
    // A schedd that flocks to the VM pool would otherwise offer VM jobs to the guests.
    `TARGET.${GUEST_NAME} =?= undefined`,
    ...(seeded ? [`time() + ${Math.ceil(joinSeconds)} < MY.${TOKEN_EXPIRES}`] : []),
    ...(vm.requirements?.trim() ? [`(${configText(vm.requirements)})`] : []),
  ];
  return [
    ...form.lines,
    "initialdir = /",
    `request_cpus = ${vm.cores}`,
    `request_memory = ${vm.memoryMiB + HYPERVISOR_MIB * (vm.emulate ? 2 : 1)} MB`,
    `request_disk = ${diskMiB(image)} MB`,
    `requirements = ${clauses.join(" && ")}`,
    `MY.${LAUNCHER} = "${vm.launcher}"`,
    `MY.${GUEST_MEMORY} = ${vm.memoryMiB}`,
    ...(request === undefined ? [] : [`MY.${GUEST_REQUEST} = ${configString(request)}`]),
    ...lines,
    ...(seeded ? queueOf(vm, jobs) : [`queue ${jobs}`]),
    "",
  ].join("\n");
}

/** The most that the copy can grow to. A qcow2 does not reuse the room of compressed data that is written over. */
function diskMiB({ format, bytes, virtualBytes }: Image): number {
  const most = format === "qcow2" ? bytes + virtualBytes : Math.max(bytes, virtualBytes);
  return Math.ceil(most / MIB) + SPARE_DISK_MIB;
}

/** One queue line for all, since newer releases deprecate several. */
function queueOf({ launcher, image }: Vm, guests: readonly SeededGuest[]): string[] {
  const withDevice = launcher === "vm";
  const rows = guests.map(({ name, seedFile, tokenExpires }) => {
    const file = path.basename(listable(seedFile));
    if (file.toLowerCase() === path.basename(image).toLowerCase()) {
      throw new UserError(`The image and the seed disk are both called ${file}. Rename the image.`);
    }
    const device = withDevice ? [isTakenForCd(file) ? "hdc" : "vdb"] : [];
    return `  ${[listable(name), Math.floor(tokenExpires), seedFile, ...device].join(" ")}`;
  });
  return [
    `MY.${GUEST_NAME} = "$(guest)"`,
    `MY.${TOKEN_EXPIRES} = $(expires)`,
    `queue guest, expires, seed${withDevice ? ", seed_device" : ""} from (`,
    ...rows,
    ")",
  ];
}

/** HTCondor's lists of files and disks have no quoting. */
function listable(word: string): string {
  if (/^[\p{L}\p{N}_./+@-]+$/u.test(word)) return word;
  throw new UserError(`A VM job cannot name ${JSON.stringify(word)}. Use only letters, digits and . _ + @ - in it.`);
}
