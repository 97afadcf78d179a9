import { parseExpression } from "../../../classad/parser";
import { hasUnknown } from "../../../macro/unknown";
import { KIB, parseSize } from "../../../submit/sizes";
import { type Finding, replaceWith } from "../../../text/finding";
import { span } from "../../../text/span";
import { nearMiss } from "../../../text/spelling";
import { traceBack } from "../../rule";
import { jobWith } from "../example";
import type { Line, SubmitRule } from "../subject";
import { isRead } from "./read-with";
import { hasStrayText } from "./stray";

/** Those of `condor_utils/sig_name.cpp`, on any platform. */
const SIGNALS = (
  "KILL CONT TERM QUIT HUP STOP TSTP USR1 USR2 CHLD ABRT ALRM FPE ILL INT PIPE SEGV TRAP TTIN TTOU IO BUS URG PROF " +
  "WINCH EMT SYS XCPU XFSZ INFO"
)
  .split(" ")
  .map((name) => `SIG${name}`);
const LAST_SIGNAL = 31;
const LAST_PORT = 65_535;
const LARGEST_INT = 2 ** 31 - 1;
const LIMIT = /^[a-z_]\w*(?:\.[a-z_]\w*)?(?::|$)/i;

const FORMS: Readonly<Record<string, ((text: string) => Finding | undefined) | undefined>> = {
  kill_sig: signal,
  hold_kill_sig: signal,
  remove_kill_sig: signal,
  concurrency_limits: limits,
  cuda_version: version,
  gpus_minimum_runtime: runtime,
  deferral_time: time,
  deferral_window: duration,
  deferral_prep_time: duration,
  cron_window: duration,
  cron_prep_time: duration,
  image_size: imageSize,
  job_machine_attrs_history_length: upTo(LARGEST_INT, "number of runs"),
  "<service>_container_port": upTo(LAST_PORT, "port"),
};

export const invalidValue: SubmitRule = {
  code: "invalid-value",
  severity: "error",
  title: "A signal, a limit, a version, a time or a number that condor_submit refuses",
  explanation:
    "A signal is a number, or a name with its `SIG`. A concurrency limit is named with letters, digits, `_` and at " +
    "most one dot. `cuda_version` has one or two numbers, and `deferral_time` counts seconds since 1970. " +
    "Its window and preparation time are whole seconds, `image_size` is a size above zero, and a port is at most " +
    "65535. It is a warning where `condor_submit` does not read the command, as with `deferral_window` alone.",
  example: { wrong: jobWith("kill_sig = TERM"), right: jobWith("kill_sig = SIGTERM") },
  evidence:
    "src/condor_utils/submit_utils.cpp, fixupKillSigName, SetConcurrencyLimits, SetRequirements, SetJobDeferral, SetImageSize and SetContainerSpecial",
  *check(subject) {
    for (const line of subject.lines) {
      const fault = formFault(line);
      if (!fault || hasStrayText(line)) continue;
      yield traceBack(line.value, { ...fault, atMost: isRead(line, subject) ? line.atMost : "warning" });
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
  return aboutAll(text, "is no version. Write one such as 12 or 12.1.");
}

/** What is no version is taken for an expression. */
function runtime(text: string): Finding | undefined {
  return parseExpression(text).findings.length > 0 ? version(text) : undefined;
}

function time(text: string): Finding | undefined {
  if (maybeSeconds(text)) return undefined;
  return aboutAll(text, "is no time. Give whole seconds since 1970, or an expression such as QDate + 3600.");
}

function duration(text: string): Finding | undefined {
  return maybeSeconds(text) ? undefined : aboutAll(text, "is no length of time. Give whole seconds, 0 or more.");
}

/** Of an expression, `condor_submit` judges only a literal. */
function maybeSeconds(text: string): boolean {
  const { expr, findings } = parseExpression(text);
  return findings.length > 0 || expr.kind !== "literal" || (typeof expr.value === "bigint" && expr.value >= 0n);
}

/** Unlike the other sizes, it cannot be an expression. What is neither has its own finding. */
function imageSize(text: string): Finding | undefined {
  const { amount } = parseSize(text, KIB);
  if (amount === undefined ? parseExpression(text).findings.length > 0 : amount > 0) return undefined;
  return aboutAll(text, "is no size above zero. Write one such as 500 MB, or leave image_size out.");
}

function upTo(most: number, noun: string): (text: string) => Finding | undefined {
  return (text) => {
    const isOutside = /^\s*[+-]?\d+\s*$/.test(text) && (Number(text) < 0 || Number(text) > most);
    return isOutside ? aboutAll(text, `is no ${noun}. Give one from 0 to ${most}.`) : undefined;
  };
}

function aboutAll(text: string, complaint: string): Finding {
  return { span: span(0, text.length), message: `${text} ${complaint}` };
}
