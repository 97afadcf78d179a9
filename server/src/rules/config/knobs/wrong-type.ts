import type { Knob, KnobType } from "../../../catalog/knobs";
import type { Host } from "../../../classad/run";
import { asBoolean, asInteger, asReal } from "../../../macro/numbers";
import { replaceWith } from "../../../text/finding";
import type { ConfigRule } from "../subject";
import { aboutValue, knobValues, unquoted } from "./values";

type Read = (text: string, host: Host) => unknown;

const TYPES: Partial<Record<KnobType, { readonly wanted: string; readonly read: Read }>> = {
  boolean: { wanted: "True or False", read: asBoolean },
  integer: { wanted: "a whole number", read: asInteger },
  real: { wanted: "a number", read: asReal },
};

const SECONDS: readonly (readonly [unit: RegExp, seconds: number])[] = [
  [/^s(?:ec(?:ond)?s?)?$/i, 1],
  [/^m(?:in(?:ute)?s?)?$/i, 60],
  [/^h(?:(?:ou)?rs?)?$/i, 3600],
  [/^d(?:ays?)?$/i, 86_400],
];

export const wrongType: ConfigRule = {
  code: "wrong-type",
  severity: "error",
  title: "A value that is not the number or boolean that the knob takes",
  explanation:
    "A number may be a literal or an expression such as `5 * 60`, but has no unit and no quotes. A boolean is " +
    "`True` or `False`, never `yes` or `on`. For most knobs the daemon exits on anything else.",
  example: { wrong: "NEGOTIATOR_INTERVAL = 5m\n", right: "NEGOTIATOR_INTERVAL = 5 * 60\n" },
  evidence: "src/condor_utils/condor_config.cpp, param_integer, param_double and param_boolean",
  *check(subject) {
    const { host } = subject.configuration.surroundings;
    for (const each of subject.shared(knobValues)) {
      const { knob, definition, value } = each;
      const type = TYPES[knob.type];
      if (!type || knob.choices || type.read(value.text, host) !== undefined) continue;
      if (!knob.enforced && mayHaveOwnSyntax(value.text)) continue;
      const meant = plainForm(value.text, knob);
      const fix = meant !== undefined && type.read(meant, host) !== undefined ? replaceWith(meant) : undefined;
      yield aboutValue(each, {
        message:
          `${definition.name} takes ${type.wanted}${knob.unit ? ` of ${knob.unit}` : ""}, not ${value.text.slice(0, 60)}.` +
          (knob.enforced ? " The daemon that reads it exits." : "") +
          (fix ? ` Write ${fix.text}.` : ""),
        fix,
        atMost: knob.enforced ? undefined : "warning",
      });
    }
  },
};

/** A knob that HTCondor reads in some other way may take a unit, `auto`, or an expression about an ad. */
function mayHaveOwnSyntax(text: string): boolean {
  return /^auto$|^[\d.]+\s*[a-z]+$|[-+*/<>=?(&|]/i.test(text);
}

function plainForm(typed: string, knob: Knob): string | undefined {
  const text = unquoted(typed.replace(/[;,]$/, ""));
  if (knob.type === "boolean" && /^(?:t|y|yes|on|enabled?)$/i.test(text)) return "True";
  if (knob.type === "boolean" && /^(?:f|n|no|off|disabled?)$/i.test(text)) return "False";
  const [, amount, unit = ""] = /^(\d{1,9})\s*([a-z]+)$/i.exec(text) ?? [];
  const seconds = knob.unit === "seconds" ? SECONDS.find(([each]) => each.test(unit))?.[1] : undefined;
  return seconds === undefined ? text : String(Number(amount) * seconds);
}
