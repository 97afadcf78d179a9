/** What no host could run, known before any file is read. */
import path from "node:path/posix";
import { formatRelease, type Release, release } from "../../../catalog/release";
import type { Vm } from "../../../pools/settings/vm";
import { UserError } from "../../../text/errors";

/** The rest of the VMware code stayed until 10.2, but condor_submit refuses it from here on. */
const VMWARE_REFUSED = release(9, 12);
/** What the launchers and HTCondor keep beside the image, in the job's scratch folder. */
const TAKEN = /^(?:launch-\d+\..*|(?:console|qemu|events)\.txt|(?:out|err)\.\d+|control|condor_exec.*|tmp|var)$/i;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|\.$/i;

/** Throws the cause and the cure. `seeded`: the guests are to join a pool. */
export function checkCombination(vm: Vm, chosen: Release, seeded: boolean): void {
  const cause = launcherFlaw(vm, chosen, seeded);
  if (cause !== undefined) throw new UserError(cause);
  if (seeded && vm.network === "none") {
    throw new UserError('A guest with no network cannot join a pool. Choose the network "nat".');
  }
  checkImageName(vm);
}

function launcherFlaw({ launcher, platform, network, emulate }: Vm, chosen: Release, seeded: boolean) {
  const useQemu = 'Choose the launcher "qemu"';
  if (launcher === "qemu") {
    if (network !== "bridge") return undefined;
    return 'An ordinary job may not join a bridge. Choose the network "nat", or on Linux the launcher "vm".';
  }
  if (emulate) return `The vm universe cannot emulate. ${useQemu}, or turn emulation off.`;
  if (launcher === "vm") return platform === "windows" ? `Windows has no vm universe. ${useQemu}.` : undefined;
  if (chosen >= VMWARE_REFUSED) {
    return (
      `condor_submit has refused VMware jobs since ${formatRelease(VMWARE_REFUSED)}, and this is for ${formatRelease(chosen)}. ` +
      `${useQemu}, and convert the disk with "qemu-img convert -O qcow2".`
    );
  }
  return seeded ? `A VMware guest cannot be given a seed disk, so it cannot be of a fleet. ${useQemu}.` : undefined;
}

export function checkImageName(vm: Vm): void {
  const flaw = nameFlaw(vm);
  if (flaw !== undefined) throw new UserError(`The image ${vm.image} ${flaw}.`);
}

function nameFlaw({ image, launcher, platform }: Vm): string | undefined {
  const name = path.basename(image);
  const cure = "Rename it, or make a link to it, such as guest.qcow2";
  // Commas, colons and spaces divide the lists of both HTCondor and QEMU.
  if (!/^\/[\w./+-]+$/.test(image)) return "must have an absolute path of letters, digits and . _ + -";
  if (launcher === "vmware") return undefined;
  if (image.endsWith("/")) return "ends in a slash. Give the path of one file";
  if (!/^[a-z\d]/i.test(name)) return `must have a name that starts with a letter or a digit. ${cure}`;
  if (TAKEN.test(name)) return `has the name of another file in its job's scratch folder. ${cure}`;
  if (platform === "windows" && WINDOWS_DEVICE.test(name)) return `has a name that Windows allows no file. ${cure}`;
  if (launcher === "vm" && isTakenForCd(name)) {
    return `has "iso" in its name, so the vm universe would take it for a CD, fail, and put the host out of VM service. ${cure}`;
  }
  return undefined;
}

/** As HTCondor's libvirt_simple_script.awk decides it. */
export function isTakenForCd(name: string): boolean {
  return name.includes("iso");
}
