import { QEMU_ACCELERATOR, QEMU_PATH } from "./names";
import type { VmPoolOptions } from "./options";

export function flockingConfig({ manager }: VmPoolOptions): string {
  return `# Offers waiting jobs to the pool of VM guests. Written by Poolkeeper, version 1.
# It must be read after the file that sets FLOCK_TO, if there is one.

FLOCK_TO = $(FLOCK_TO) ${manager}
`;
}

/** For Linux. Who may start a job, and when, stays the site's own policy. */
export function vmHostConfig({ launcher, qemu, emulate }: VmPoolOptions): string {
  const heading = "# Lets this machine host VM guests. Written by Poolkeeper, version 1.";
  if (launcher === "qemu") {
    return `${heading}

${QEMU_PATH} = "${qemu}"
${QEMU_ACCELERATOR} = "${emulate ? "tcg" : "kvm"}"
STARTD_ATTRS = $(STARTD_ATTRS) ${QEMU_PATH} ${QEMU_ACCELERATOR}
`;
  }
  return `${heading}

VM_TYPE = kvm
# Without this the machine offers no VM. Each VM job is still held to its slot's memory.
VM_MEMORY = $(DETECTED_MEMORY)
VM_NETWORKING = true
VM_NETWORKING_TYPE = nat
`;
}
