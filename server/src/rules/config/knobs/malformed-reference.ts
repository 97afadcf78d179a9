import { findReferences } from "../../../macro/references";
import { type Finding, replaceWith } from "../../../text/finding";
import { span } from "../../../text/span";
import { traceBack } from "../../rule";
import type { Assignment, ConfigRule, Subject } from "../subject";
import { siteNames } from "./site-names";
import { commentIn } from "./stray-text";
import { hasOwnMacros } from "./unset-references";

type Fault = Omit<Finding, "span">;

/** `${X}`, `$[X]`, `$X`, `$ (X)`, `$f(` or `$(...`. What follows `$$` is the matchmaker's. */
const SUSPECT =
  /(?<!\$)\$(?:[{[](?<braced>[\w.]+)[}\])]|(?<called>\w+)\(|(?<bare>[a-z_]\w*)| +\((?<spaced>[\w.]+)\)|\((?<body>[^)]*)(?<closer>\))?)/gi;
/** These often reach a shell, which has a use for the same forms. */
const FOR_A_SHELL = /(?:ARGS|ARGUMENTS|ENV|ENVIRONMENT|CMD|COMMAND|SCRIPT)$/i;
const MAX_NESTING = 20;

export const malformedReference: ConfigRule = {
  code: "malformed-reference",
  severity: "warning",
  title: "A macro reference that HTCondor does not expand",
  explanation:
    "A reference is `$(NAME)`, `$(NAME:default)` or a function in capitals such as `$INT(NAME)`. HTCondor leaves " +
    "anything else in the value as it was typed. A default may hold only letters, digits, spaces and `_ . / , : \\`.",
  example: { wrong: "CCB_ADDRESS = ${COLLECTOR_HOST}\n", right: "CCB_ADDRESS = $(COLLECTOR_HOST)\n" },
  *check(subject) {
    for (const assignment of subject.assignments) {
      const { value } = assignment.definition.statement;
      if (!value.text.includes("$") || hasOwnMacros(assignment)) continue;
      const code = value.text.slice(0, commentIn(assignment)?.start);
      for (const { 0: text, index, groups = {} } of withoutReferences(code).matchAll(SUSPECT)) {
        const fault = diagnose(groups, assignment, subject);
        if (!fault) continue;
        // The masked text is not what was typed.
        const fix = code.startsWith(text, index) ? fault.fix : undefined;
        yield traceBack(value, { ...fault, fix, span: span(index, index + text.length), atMost: assignment.atMost });
      }
    }
  },
};

/** Masks the sound references from the inside out, as HTCondor expands them. */
function withoutReferences(typed: string): string {
  let text = typed;
  for (let depth = 0; depth < MAX_NESTING; depth++) {
    const references = findReferences(text);
    if (references.length === 0) break;
    const masked = references.map(
      ({ start, end }, at) => text.slice(references[at - 1]?.end ?? 0, start) + "0".repeat(end - start),
    );
    text = masked.join("") + text.slice(references.at(-1)?.end);
  }
  return text;
}

function diagnose(
  parts: Partial<Record<string, string>>,
  { knob, definition }: Assignment,
  subject: Subject,
): Fault | undefined {
  const { braced, called, bare, spaced, body, closer } = parts;
  if (called !== undefined) return wrongCase(called);

  const forShell = FOR_A_SHELL.test(definition.name) || definition.statement.value.text.endsWith("|");
  const name = braced ?? bare ?? spaced ?? /^\s*([\w.]*)/.exec(body ?? "")?.[1] ?? "";
  const isOwn = subject.shared(siteNames).sets(name);
  const named = subject.vocabulary.findKnob(name);
  const isMacro = isOwn || subject.configuration.isSet(name) || (named !== undefined && !named.loose);
  if (body !== undefined) return forShell && !isMacro ? undefined : badBody(body, closer !== undefined);

  if (forShell ? isOwn : isMacro) {
    const message = `HTCondor does not expand this. Write $(${name}).`;
    return { message, fix: forShell ? undefined : replaceWith(`$(${name})`) };
  }
  const isNeverLiteral = knob && !forShell && (bare === undefined || knob.type === "path");
  if (!isNeverLiteral) return undefined;
  return {
    message: `HTCondor does not expand this. Write $(${name}) for a macro, or $ENV(${name}) for the environment.`,
  };
}

function wrongCase(called: string): Fault | undefined {
  const opener = `$${/^f/i.test(called) ? `F${called.slice(1)}` : called.toUpperCase()}(`;
  if (opener === `$${called}(` || findReferences(`${opener}x)`).length === 0) return undefined;
  return { message: `HTCondor knows its functions only in capitals. Write ${opener}...).`, fix: replaceWith(opener) };
}

function badBody(body: string, closed: boolean): Fault {
  if (!closed) {
    const fix = /^[\w.]+$/.test(body) ? replaceWith(`$(${body})`) : undefined;
    return { message: "This reference is never closed, so HTCondor does not expand it. Add the ).", fix };
  }
  if (/^[\w.]+$/.test(body.trim())) {
    return {
      message: "HTCondor does not expand a name with spaces around it. Take them out.",
      fix: replaceWith(`$(${body.trim()})`),
    };
  }
  const inDefault = /^[\w./]+:[\w./$ ,\\:]*(.)/.exec(body)?.[1];
  if (inDefault !== undefined) {
    return {
      message: `A default cannot hold ${inDefault}, so HTCondor does not expand this. Put the default in a macro of its own.`,
    };
  }
  return { message: "HTCondor does not expand this: only one name may stand between $( and ). Is a ) missing?" };
}
