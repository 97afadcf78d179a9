import { withoutPrefix } from "../../../catalog/knobs";
import { findingAt } from "../../rule";
import type { Assignment, ConfigRule, Subject } from "../subject";
import { continuedLines } from "./continued-lines";

const SETTING = /^([a-z_][\w.]*)(\s*)@?=(?![=?!])/i;
const STATEMENT = /^(?:use\s+\w+|include(?:\s+\w+)*)\s*:/i;
/** Values that are themselves made of `name = value`. */
const HOLDS_PAIRS = /^SLOT_TYPE_\d+$|(?:ARGS|ARGUMENTS|ENV|ENVIRONMENT|REMAPS?)$/i;

export const swallowedSetting: ConfigRule = {
  code: "swallowed-setting",
  severity: "warning",
  title: "A continuation that swallows the next setting",
  explanation:
    "A line that ends in `\\` is joined to the next, whatever that is. The next setting is then never made, and its " +
    "text ends up in this value. It happens when a list loses its last item, or a Windows path ends in a backslash.",
  example: {
    wrong: "FLOCK_TO = a.example.org, \\\nNEGOTIATOR_INTERVAL = 30\n",
    right: "FLOCK_TO = a.example.org\nNEGOTIATOR_INTERVAL = 30\n",
  },
  *check(subject) {
    for (const assignment of subject.assignments) {
      for (const line of continuedLines(assignment)) {
        if (!STATEMENT.test(line.text) && !isSetting(line.text, assignment, subject)) continue;
        yield findingAt(line, {
          message: `The line before ends in \\, so this one is part of the value of ${assignment.definition.name} and sets nothing. Remove that \\.`,
          atMost: assignment.atMost,
        });
      }
    }
  },
};

function isSetting(line: string, { knob, definition }: Assignment, { vocabulary }: Subject): boolean {
  const [, name, space] = SETTING.exec(line) ?? [];
  // Inside a ClassAd, `name = value` is an attribute.
  if (
    name === undefined ||
    knob?.type === "transform" ||
    /^[^"]*\[[^\]]*=/.test(definition.statement.value.text.slice(0, 1000))
  )
    return false;
  const named = vocabulary.findKnob(withoutPrefix(name));
  const isKnob = named !== undefined && !named.loose;
  if (HOLDS_PAIRS.test(withoutPrefix(definition.name))) return isKnob && name.includes("_") && space !== "";
  return isKnob || (space !== "" && knob !== undefined && !line.endsWith(";"));
}
