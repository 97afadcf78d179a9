import { hasUnknown } from "../../../macro/unknown";
import { replaceWith } from "../../../text/finding";
import type { ConfigRule } from "../subject";
import { atText } from "./settings";
import { slipFinder } from "./slips";
import { customResources, onFailure, resourceNamed, slotTypes, STANDARD_RESOURCES } from "./slot-types";

/** What other batch systems, and submit files, call them. */
const OTHER_NAMES: readonly (readonly [RegExp, string])[] = [
  [/^(?:n|num_?|request_?|total_?)?(?:cpus?|cores?|threads|procs|processors?)$/i, "cpus"],
  [/^(?:n|num_?|request_?|total_?)?gpus?$/i, "GPUs"],
  [/^(?:request_?|total_?)?(?:mem|memory|ram)(?:_?[mg]b)?$/i, "memory"],
  [/^(?:(?:request_?|total_?)?disk(?:s|_?space)?|storage)$/i, "disk"],
];

export const unknownSlotResource: ConfigRule = {
  code: "unknown-slot-resource",
  severity: "error",
  title: "A slot type that names no resource of the machine",
  explanation:
    "A slot type may name `cpus`, `memory`, `disk`, `swap`, any beginning of those, `GPUs`, and what " +
    "`MACHINE_RESOURCE_<name>` declares. The startd ignores a share of anything else. Given an absolute amount " +
    "of it, older startds exit, which is an error, and newer ones leave the slots out.",
  example: {
    wrong: { condor_config: "SLOT_TYPE_1 = cpus=1, memroy=512\nNUM_SLOTS_TYPE_1 = 1\n" },
    right: { condor_config: "SLOT_TYPE_1 = cpus=1, memory=512\nNUM_SLOTS_TYPE_1 = 1\n" },
    release: "23.0.0",
  },
  evidence: "src/condor_startd.V6/slot_builder.cpp, CpuAttributes::buildSlotRequest",
  *check(subject) {
    const { configuration } = subject;
    const custom = subject.shared(customResources);
    const spellings = [...STANDARD_RESOURCES.keys(), ...custom.values()];
    const slipFor = slipFinder(spellings);
    const byLetters = new Map(spellings.map((each) => [lettersOf(each), each]));
    for (const type of subject.shared(slotTypes)) {
      for (const { resource, amount } of type.requests) {
        if (!resource || hasUnknown(resource.text) || resourceNamed(resource.text, custom)) continue;
        const { text } = resource;
        const slip = slipFor(text) ?? byLetters.get(lettersOf(text));
        const meant = slip ?? OTHER_NAMES.find(([pattern]) => pattern.test(text))?.[1];
        const needed = amount.kind === "absolute" && amount.value > 0;
        // A share of a resource that only some machines have lets them all use one file.
        if (meant === undefined && !(needed && configuration.complete)) continue;

        const { outcome, atMost } = onFailure(configuration, type);
        const cure = meant ? `Did you mean ${meant}?` : `Declare it with MACHINE_RESOURCE_${text}.`;
        yield atText(resource, {
          message: `No resource is called ${text}. ${needed ? outcome : "The startd ignores this part."} ${cure}`,
          fix: slip === undefined ? undefined : replaceWith(slip),
          atMost: needed && configuration.complete ? atMost : "warning",
        });
      }
    }
  },
};

/** Swapped letters show a slip even in a name that is too short for `nearMiss`. */
function lettersOf(word: string): string {
  return word.toLowerCase().split("").sort().join("");
}
