/** The part of a submit file that differs by launcher. */
import path from "node:path/posix";
import type { Vm } from "../../../pools/settings/vm";
import { QEMU_ACCELERATOR, QEMU_PATH } from "../../../recipes/vm/names";
import type { Image } from "../model";
import { LAUNCHERS } from "./launchers";

/** Not through a batch file: Windows asks only the job's first process to stop. */
const POWERSHELL = String.raw`C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe`;
const POWERSHELL_OPTIONS = "-NoProfile -NonInteractive -ExecutionPolicy Bypass -File";
const ACCELERATORS = { linux: "kvm", windows: "whpx" };
/** How long a guest has to power off, and how much longer HTCondor waits for the launcher. */
const STOP_SECONDS = { accelerated: 60, emulated: 180, margin: 30 };

export interface Form {
  readonly lines: readonly string[];
  /** What a host must meet, beside what condor_submit adds. */
  readonly clauses: readonly string[];
}

/** With `seeded`, each job has the macros `seed`, a path, and in the vm universe `seed_device`. */
type MakeForm = (vm: Vm, image: Image, folder: string, seeded: boolean) => Form;

const qemu: MakeForm = (vm, { format }, folder, seeded) => {
  const { image, platform, cores, memoryMiB, network, emulate } = vm;
  const { name } = LAUNCHERS[platform];
  const script = `${folder}/${name}`;
  const windows = platform === "windows";
  const seconds = emulate ? STOP_SECONDS.emulated : STOP_SECONDS.accelerated;
  const guest = [path.basename(image), format, cores, memoryMiB, network, emulate ? "emulate" : "accelerate", seconds];
  const words = [...(windows ? [POWERSHELL_OPTIONS, name] : []), ...guest, ...(seeded ? ["$Fnx(seed)"] : [])];
  const inputs = [...(windows ? [script] : []), image, ...(seeded ? ["$(seed)"] : [])];
  return {
    lines: [
      "universe = vanilla",
      ...(windows ? [`executable = ${POWERSHELL}`, "transfer_executable = false"] : [`executable = ${script}`]),
      `arguments = ${words.join(" ")}`,
      `job_max_vacate_time = ${seconds + STOP_SECONDS.margin}`,
      "# Each guest writes to a copy of the image, even on a shared file system, and none comes back.",
      "should_transfer_files = yes",
      `transfer_input_files = ${inputs.join(", ")}`,
      'transfer_output_files = ""',
      "# condor_tail shows the guest's console. Its last words stay in the job's ad, so no files pile up.",
      "output = out.$(Process)",
      "error = err.$(Process)",
      'transfer_output_remaps = "out.$(Process)=/dev/null;err.$(Process)=/dev/null"',
      "skip_filechecks = true",
    ],
    clauses: [
      `TARGET.${QEMU_PATH} =!= undefined`,
      ...(emulate ? [] : [`TARGET.${QEMU_ACCELERATOR} =?= "${ACCELERATORS[platform]}"`]),
    ],
  };
};

const kvm: MakeForm = (vm, { format }, _folder, seeded) => {
  const disks = [`${path.basename(vm.image)}:vda:w:${format}`, ...(seeded ? ["$Fnx(seed):$(seed_device):r:raw"] : [])];
  const lines = [
    ...vmUniverse(vm, "kvm"),
    "# Each guest writes to a copy of the image, even on a shared file system, and none comes back.",
    `vm_disk = ${disks.join(", ")}`,
    `transfer_input_files = ${[vm.image, ...(seeded ? ["$(seed)"] : [])].join(", ")}`,
  ];
  return { lines, clauses: [] };
};

const vmware: MakeForm = (vm) => {
  const copied = ["vmware_should_transfer_files = true", "vmware_snapshot_disk = false"];
  return { lines: [...vmUniverse(vm, "vmware"), `vmware_dir = ${vm.image}`, ...copied], clauses: [] };
};

function vmUniverse({ cores, memoryMiB, network }: Vm, type: string): string[] {
  return [
    "universe = vm",
    "# Only a label.",
    "executable = guest",
    `vm_type = ${type}`,
    `vm_vcpus = ${cores}`,
    `vm_memory = ${memoryMiB}`,
    ...(network === "none" ? ["vm_networking = false"] : ["vm_networking = true", `vm_networking_type = ${network}`]),
    "vm_no_output_vm = true",
  ];
}

export const FORMS: Readonly<Record<Vm["launcher"], MakeForm>> = { qemu, vm: kvm, vmware };
