import { formatRelease } from "../../../catalog/release";
import type { ConfigRule } from "../subject";
import { aboutValue, knobValues } from "./values";

export const removedValue: ConfigRule = {
  code: "removed-value",
  severity: "warning",
  title: "A feature that this release no longer has",
  explanation: "The knob is still read, but what this value asks for has been removed from HTCondor.",
  example: { wrong: "VM_TYPE = vmware\n", right: "VM_TYPE = kvm\n" },
  *check(subject) {
    for (const each of subject.shared(knobValues)) {
      const { knob, value, definition } = each;
      const gone = Object.entries(knob.removedValues ?? {}).find(([word]) => word === value.text.toLowerCase())?.[1];
      if (!gone || subject.configuration.release < gone.removed || definition.status === "skipped") continue;
      yield aboutValue(each, {
        message: `HTCondor dropped ${value.text} in ${formatRelease(gone.removed)}. ${gone.instead}`,
      });
    }
  },
};
