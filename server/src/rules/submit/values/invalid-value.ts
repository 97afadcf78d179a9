import { parseExpression } from "../../../classad/parser";
import { hasUnknown } from "../../../macro/unknown";
import { type Finding, replaceWith } from "../../../text/finding";
import { span } from "../../../text/span";
import { nearMiss } from "../../../text/spelling";
import { traceBack } from "../../rule";
import { jobWith } from "../example";
import type { Line, SubmitRule } from "../subject";
import { hasStrayText } from "./stray";

/** Those of `condor_utils/sig_name.cpp`, on any platform. */
const SIGNALS = (
  "KILL CONT TERM QUIT HUP STOP TSTP USR1 USR2 CHLD ABRT ALRM FPE ILL INT PIPE SEGV TRAP TTIN TTOU IO BUS URG PROF " +
  "WINCH EMT SYS XCPU XFSZ INFO"
)
  .split(" ")
  .map((name) => `SIG${name}`);
const LAST_SIGNAL = 31;
const LIMIT = /^[a-z_]\w*(?:\.[a-z_]\w*)?(?::|$)/i;

const FORMS: Readonly<Record<string, ((text: string) => Finding | undefined) | undefined>> = {
  kill_sig: signal,
  hold_kill_sig: signal,
  remove_kill_sig: signal,
  concurrency_limits: limits,
  cuda_version: version,
  deferral_time: time,
};

export const invalidValue: SubmitRule = {
  code: "invalid-value",
  severity: "error",
  title: "A signal, a limit, a version or a time that condor_submit refuses",
  explanation:
    "A signal is a number, or a name with its `SIG`. A concurrency limit is named with letters, digits, `_` and at " +
    "most one dot. `cuda_version` has one or two numbers, and `deferral_time` counts seconds since 1970.",
  example: { wrong: jobWith("kill_sig = TERM"), right: jobWith("kill_sig = SIGTERM") },
  evidence:
    "src/condor_utils/submit_utils.cpp, fixupKillSigName, SetConcurrencyLimits, SetRequirements and SetJobDeferral",
  *check({ lines }) {
    for (const line of lines) {
      const fault = formFault(line);
      if (fault && !hasStrayText(line)) yield traceBack(line.value, { ...fault, atMost: line.atMost });
    }
  },
};

/** Why `condor_submit` refuses the value, if it does. */
export function formFault(line: Line): Finding | undefined {
  const judge = FORMS[line.command?.name ?? ""];
  if (!judge) return undefined;
  const { text } = line.value;
  return text.trim() === "" || hasUnknown(text) ? undefined : judge(text);
}

function signal(text: string): Finding | undefined {
  const [number, name] = [parseInt(text, 10), text.trim().toUpperCase()];
  if ((number > 0 && number <= LAST_SIGNAL) || SIGNALS.includes(name)) return undefined;
  const bare = name.replace(/^["'-]|["']$/g, "");
  const meant = SIGNALS.find((each) => each === bare || each === `SIG${bare}`) ?? nearMiss(bare, SIGNALS);
  const cure = meant ? `Did you mean ${meant}?` : "Give one such as SIGTERM, or its number.";
  return {
    span: span(0, text.length),
    message: `HTCondor knows no signal ${text}. ${cure}`,
    fix: meant === undefined ? undefined : replaceWith(meant),
  };
}

function limits(text: string): Finding | undefined {
  const bad = [...text.matchAll(/[^\s,]+/g)].find(([item]) => !LIMIT.test(item));
  if (!bad) return undefined;
  return {
    span: span(bad.index, bad.index + bad[0].length),
    message: `${bad[0]} is no limit. Write name or name:amount, with letters, digits, _ and at most one dot in the name.`,
  };
}

function version(text: string): Finding | undefined {
  if (/^\s*\d+(?:\.\d+)?\s*$/.test(text)) return undefined;
  return { span: span(0, text.length), message: `${text} is no version. Write one such as 12 or 12.1.` };
}

/** Of an expression, `condor_submit` judges only a literal. */
function time(text: string): Finding | undefined {
  const { expr, findings } = parseExpression(text);
  if (findings.length > 0 || expr.kind !== "literal") return undefined;
  if (typeof expr.value === "bigint" && expr.value >= 0n) return undefined;
  return {
    span: span(0, text.length),
    message: `${text} is no time. Give whole seconds since 1970, or an expression such as QDate + 3600.`,
  };
}
