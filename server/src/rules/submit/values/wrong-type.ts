import { childrenOf, type Expr } from "../../../classad/ast";
import { parseExpression } from "../../../classad/parser";
import { hasUnknown } from "../../../macro/unknown";
import { replaceWith } from "../../../text/finding";
import { jobWith } from "../example";
import { aboutValue, type Line, type SubmitRule } from "../subject";
import { hasStrayText } from "./stray";

/** `condor_submit` takes any text for these, and makes of it what it can. */
const LENIENT = new Set(["transfer_executable", "machine_count", "kill_sig_timeout", "vm_vcpus", "WantNameTag"]);

export const wrongType: SubmitRule = {
  code: "wrong-type",
  severity: "error",
  title: "A value that is not the boolean or the number that the command takes",
  explanation:
    "`condor_submit` works these values out itself, so they may be sums but cannot refer to attributes. A boolean " +
    "is `true` or `false`: `yes` and `no` are for `should_transfer_files` alone.",
  example: { wrong: jobWith("stream_output = yes"), right: jobWith("stream_output = true") },
  evidence: "src/condor_utils/submit_utils.cpp, submit_param_bool and submit_param_long_exists",
  *check({ lines }) {
    for (const line of lines) {
      if (!hasWrongType(line) || hasStrayText(line)) continue;
      const { text } = line.value;
      const isBoolean = line.command?.type === "boolean";
      const unit = line.command?.unit ? ` of ${line.command.unit}` : "";
      const meant = isBoolean ? booleanFor(text) : /^"(\d+)"$/.exec(text)?.[1];
      yield aboutValue(line, {
        message: `${line.setting.name} takes ${isBoolean ? "true or false" : `a whole number${unit}`}, not ${text}.`,
        fix: meant === undefined ? undefined : replaceWith(meant),
        atMost: isRefusedType(line) ? undefined : "warning",
      });
    }
  },
};

export function isRefusedType(line: Line): boolean {
  return hasWrongType(line) && !LENIENT.has(line.command?.name ?? "");
}

function hasWrongType(line: Line): boolean {
  const { command } = line;
  if (command?.type !== "boolean" && command?.type !== "integer") return false;
  const { text } = line.value;
  if (text.trim() === "" || hasUnknown(text) || /^[+-]?\d+$/.test(text)) return false;
  const { expr, findings } = parseExpression(text);
  return findings.length > 0 || (expr.kind === "literal" ? typeof expr.value === "string" : needsAnAd(expr));
}

/** A function may cope with an undefined argument. */
function needsAnAd(expr: Expr): boolean {
  if (expr.kind === "call" || expr.kind === "fallback") return false;
  return expr.kind === "reference" || childrenOf(expr).some(needsAnAd);
}

function booleanFor(text: string): string | undefined {
  if (/^["']?(?:y|yes|on|t|true)["']?$/i.test(text)) return "true";
  return /^["']?(?:n|no|off|f|false)["']?$/i.test(text) ? "false" : undefined;
}
