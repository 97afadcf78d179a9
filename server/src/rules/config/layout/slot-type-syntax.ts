import { hasUnknown } from "../../../macro/unknown";
import type { ConfigRule } from "../subject";
import { atText } from "./settings";
import { onFailure, type Request, slotTypes } from "./slot-types";

export const slotTypeSyntax: ConfigRule = {
  code: "slot-type-syntax",
  severity: "error",
  title: "A slot type that the startd cannot read",
  explanation:
    "Each part of a slot type is `resource=amount`, or one share for all other resources. An amount is a number, " +
    "a percentage, a fraction or `auto`, and never an expression: compute one with `$INT()`. Older startds exit " +
    "on a part that they cannot read, and newer ones leave the slots out. Text after a number is passed over in " +
    "silence. Only an exit counts as an error.",
  example: {
    wrong: "SLOT_TYPE_1 = 4\nNUM_SLOTS_TYPE_1 = 1\n",
    right: "SLOT_TYPE_1 = cpus=4\nNUM_SLOTS_TYPE_1 = 1\n",
    release: "23.0.0",
  },
  evidence: "src/condor_startd.V6/slot_builder.cpp, CpuAttributes::buildSlotRequest",
  *check(subject) {
    for (const type of subject.shared(slotTypes)) {
      const { outcome, atMost } = onFailure(subject.configuration, type);
      for (const request of type.requests) {
        // A comment after the value has a rule of its own.
        if (request.whole.text.includes("#")) break;
        if (hasUnknown(request.whole.text)) continue;
        const refusal = whyRefused(request);
        if (refusal) yield atText(request.whole, { message: `${refusal} ${outcome}`, atMost });
        else if (request.amount.kind === "malformed")
          yield atText(request.whole, { message: howMisread(request), atMost: "warning" });
      }
    }
  },
};

function whyRefused({ resource, written, amount }: Request): string | undefined {
  if (resource && written === "")
    return "No amount follows the =. In a slot type without commas, no space may stand beside it.";
  if (/\/\s*0*$/.test(written)) return `${written} is no fraction. Write one such as 1/4.`;
  if (resource) return undefined;
  if (amount.kind === "absolute" && amount.value > 0)
    return `${written} is an amount of nothing. Name the resource, as in cpus=${written}, or give a share such as 25%.`;
  return amount.kind === "share" && amount.value > 1 ? `${written} is more than the whole machine.` : undefined;
}

function howMisread({ whole, resource, written }: Request): string {
  if (!resource) return `The startd takes ${whole.text} for a share of the machine. Write resource=amount.`;
  if (written.includes("=")) return "The startd reads only the first amount here. Part the resources in one way only.";
  return (
    `The startd reads no more of ${written} than a number at its start. ` +
    "Give a number, a percentage, a fraction or auto; $INT() computes an expression."
  );
}
