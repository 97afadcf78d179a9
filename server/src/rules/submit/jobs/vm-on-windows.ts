import { formatRelease } from "../../../catalog/release";
import { findSubmitCommand } from "../../../catalog/submit-commands";
import { soundExpressions, whereTyped } from "../expressions/collect";
import { conditionsOf, isEquality } from "../expressions/conditions";
import { jobWith } from "../example";
import type { SubmitRule } from "../subject";

const GUEST = ["universe = vm", "vm_type = kvm", "vm_memory = 2048", "vm_disk = /images/guest.qcow2:vda:w:qcow2"];

export const vmOnWindows: SubmitRule = {
  code: "vm-on-windows",
  severity: "warning",
  title: "A virtual machine that asks for a Windows host",
  explanation:
    "VMware was the only hypervisor that HTCondor drove on Windows, and KVM and Xen need Linux. No Windows machine " +
    "offers the vm universe now, so the job stays idle.",
  example: {
    wrong: jobWith(...GUEST, 'requirements = OpSys == "WINDOWS"'),
    right: jobWith(...GUEST, 'requirements = OpSys == "LINUX"'),
  },
  *check(subject) {
    const removed = findSubmitCommand("vm_type")?.removedValues?.vmware?.removed;
    if (removed === undefined || subject.description.release < removed) return;
    const ofGuests = new Set(subject.jobs.map((job) => job.universe === "vm" && job.line("requirements")?.setting));
    for (const { line, expression } of subject.shared(soundExpressions)) {
      if (!ofGuests.has(line.setting)) continue;
      for (const condition of conditionsOf(expression.root, expression)) {
        const { attribute, value, node } = condition;
        if (!attribute.startsWith("opsys") || !isEquality(condition) || !/^win/i.test(String(value))) continue;
        yield whereTyped(line, {
          span: node,
          message:
            `Windows has had no vm universe since VMware support ended with ${formatRelease(removed)}, so this job never starts. ` +
            "Run the guest on Linux hosts with vm_type = kvm, or as a vanilla job whose script starts the hypervisor.",
        });
      }
    }
  },
};
