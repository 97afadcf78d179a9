import { type History, valueIn } from "../../../catalog/history";
import { ClassAd } from "../../../classad/ad";
import { type Expr, literal } from "../../../classad/ast";
import { Evaluator } from "../../../classad/evaluator";
import { parseExpression } from "../../../classad/parser";
import { BeyondLimits, type Host } from "../../../classad/run";
import { Scope, truthOf } from "../../../classad/value";
import type { Configuration } from "../../../config/configuration";
import type { Definition } from "../../../config/model";
import type { ConfigRule } from "../subject";
import { atName, definitionFor, finalDefinitions, knownText } from "./settings";
import { partitionableTypes } from "./slot-types";

/** `Resource::initial_compute` copies the parent's idle time only since the fix, which 23.0.x and 24.1 never got. */
const HAS_FAULT: History<boolean> = {
  "8.9.7": true,
  "23.10.19": false,
  "24.0.0": true,
  "24.0.2": false,
  "24.1.0": true,
  "24.2.0": false,
};
const NEW_SLOT = "(DynamicSlot =?= true && KeyboardIdle == -1)";
const A_YEAR = 365n * 86_400n;

export const keyboardIdleOnNewSlot: ConfigRule = {
  code: "keyboard-idle-on-new-slot",
  severity: "warning",
  title: "A START that every new dynamic slot fails",
  explanation:
    "From 8.9.7, a new dynamic slot has `KeyboardIdle = -1` when it is asked to take its job. A `START` that waits " +
    "for an idle keyboard, as that of `use POLICY : Desktop` does, is then false: jobs match the partitionable " +
    "slot, are refused, and stay idle. HTCondor 23.10.19, 24.0.2 and 24.2.1 mend this, and no 23.0.x does. Let the " +
    "new slot pass, since its parent has been asked already.",
  example: {
    wrong: { condor_config: "use POLICY : Desktop\n" },
    right: { condor_config: `use POLICY : Desktop\nSTART = ${NEW_SLOT} || ($(START))\n` },
    release: "23.0.0",
  },
  *check({ configuration }) {
    if (!valueIn(HAS_FAULT, configuration.release)) return;
    for (const definition of startsOfPartitionableSlots(configuration)) {
      const { name } = definition;
      const text = knownText(configuration, definition);
      if (!text || configuration.mayBeOverridden(name)) continue;
      if (!failsOnlyWhenNew(text, configuration.surroundings.host)) continue;
      yield atName(definition, {
        message:
          "In this release a new dynamic slot has KeyboardIdle = -1, so it refuses the job that its parent matched. " +
          `Upgrade HTCondor, or add this after it: ${name} = ${NEW_SLOT} || ($(${name}))`,
      });
    }
  },
};

function startsOfPartitionableSlots(configuration: Configuration): Set<Definition> {
  // Which type a numbered slot has depends on the machine.
  if ([...finalDefinitions(configuration, /^SLOT\d+_START$/i)].length > 0) return new Set();
  const setting = (name: string) => definitionFor(configuration, "STARTD", name);
  return new Set(
    partitionableTypes(configuration).flatMap((id) => setting(`SLOT_TYPE_${id}_START`) ?? setting("START") ?? []),
  );
}

/** All else is left undefined, so that a policy with another way in is not blamed. */
function failsOnlyWhenNew(text: string, host: Host): boolean {
  const { expr, findings } = parseExpression(text, { release: host.release });
  try {
    return findings.length === 0 && isFalseAt(-1n, expr, host) && !isFalseAt(A_YEAR, expr, host);
  } catch (error) {
    if (error instanceof BeyondLimits) return false;
    throw error;
  }
}

function isFalseAt(idle: bigint, start: Expr, host: Host): boolean {
  const slot = ClassAd.from([
    ["DynamicSlot", literal(true)],
    ["SlotType", literal("Dynamic")],
    ["KeyboardIdle", literal(idle)],
  ]);
  return truthOf(new Evaluator(host).evaluate(start, new Scope(slot))) === false;
}
