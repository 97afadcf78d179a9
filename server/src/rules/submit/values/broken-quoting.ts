import { knownParts } from "../../../macro/unknown";
import { parseArguments, parseEnvironment } from "../../../submit/words";
import type { Finding } from "../../../text/finding";
import { span } from "../../../text/span";
import { traceBack } from "../../rule";
import { jobWith } from "../example";
import type { Line, SubmitRule } from "../subject";
import { hasStrayText } from "./stray";

export const brokenQuoting: SubmitRule = {
  code: "broken-quoting",
  severity: "error",
  title: "Arguments or an environment whose quotes do not add up",
  explanation:
    "These are not read by a shell. Put the whole value in double quotes, and within them a word that has spaces in " +
    "single quotes; either quote is doubled to stand for itself. Without the outer quotes, arguments are split at " +
    "every space, and an environment only at `;`.",
  example: { wrong: jobWith('arguments = --title "first run"'), right: jobWith("arguments = \"--title 'first run'\"") },
  evidence: "src/condor_utils/condor_arglist.cpp, V2QuotedToV2Raw and V1WackedToV1Raw; env.cpp, SetEnvWithErrorMessage",
  *check({ lines }) {
    for (const line of lines) {
      const fault = quotingFault(line);
      const finding = fault ?? surprise(line);
      if (finding && !hasStrayText(line))
        yield traceBack(line.value, { ...finding, atMost: fault ? line.atMost : "warning" });
    }
  },
};

/** Why `condor_submit` refuses the value, if it does. */
export function quotingFault(line: Line): Finding | undefined {
  const type = line.command?.type;
  if (type !== "arguments" && type !== "environment") return undefined;
  const { text } = line.value;
  const { syntax, fault } = type === "arguments" ? parseArguments(text) : parseEnvironment(text);
  if (!fault || mayHoldTheQuote(text)) return undefined;
  // With other quotes or escapes about, what was meant is a guess.
  const isPlain = type === "arguments" && syntax === "old" && !/['\\]/.test(text) && text.split('"').length % 2 === 1;
  if (!isPlain || line.setting.statement.value.text !== text) return fault;
  const fix = { title: "Quote the whole value", text: `"${text.replaceAll('"', "'")}"` };
  return { ...fault, span: span(0, text.length), fix };
}

/** What is not known, at either end of the value, may bring the double quote with it. */
function mayHoldTheQuote(text: string): boolean {
  const parts = knownParts(text);
  return parts.length > 1 && (parts[0] === "" || (text.startsWith('"') && parts.at(-1) === ""));
}

/** What is accepted, but is split otherwise than it looks. */
function surprise(line: Line): Finding | undefined {
  const type = line.command?.type;
  if (type !== "arguments" && type !== "environment") return undefined;
  const { text } = line.value;
  const whole = span(0, text.length);
  if (type === "environment" && /^"\w+=[^\s';]*;[A-Z_][A-Z\d_]*=/.test(text)) {
    return { span: whole, message: "Within double quotes, spaces part the variables, and a ; is part of a value." };
  }
  if (text.startsWith('"') || mayHoldTheQuote(text)) return undefined;
  const isPlain = !/[";]/.test(text) && line.setting.statement.value.text === text;
  const fix = isPlain ? { title: "Quote the whole value", text: `"${text}"` } : undefined;
  if (type === "arguments" && /(?:^|[\s=])'[^'\s]*\s[^']*'/.test(text)) {
    return { span: whole, fix, message: "Single quotes group words only if the whole value is in double quotes." };
  }
  if (type === "environment" && !text.includes(";") && /\s[A-Z_][A-Z\d_]*=/.test(text)) {
    return { span: whole, fix, message: "Without double quotes around it, all this is the value of one variable." };
  }
  return undefined;
}
