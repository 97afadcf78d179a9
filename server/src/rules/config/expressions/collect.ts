/** Finds and parses every expression in a configuration, once for all the rules. */
import { parseExpression, type ParsedExpression } from "../../../classad/parser";
import type { Configuration } from "../../../config/configuration";
import type { Finding } from "../../../text/finding";
import { span } from "../../../text/span";
import { Expression } from "../../classad/expression";
import { AttributeNames } from "../../classad/names";
import { type FileFinding, traceBack } from "../../rule";
import type { Subject } from "../subject";
import { advertisedValues } from "./advertised";
import { ownAttributes } from "./own-attributes";
import { transformExpressions } from "./transforms";
import { wholeValues, type Written } from "./written";

/** Far above real use. Many knobs that each expand one huge macro would otherwise take minutes. */
const MOST_CHARACTERS = 2_000_000;

export function parsedTexts(subject: Subject): (Written & ParsedExpression)[] {
  const { release } = subject.configuration;
  let characters = 0;
  return [...knobValues(subject), ...advertisedValues(subject), ...transformExpressions(subject)]
    .filter(({ text }) => (characters += text.text.length) <= MOST_CHARACTERS && text.text.trim() !== "")
    .map((written) => ({ ...written, ...parseExpression(written.text.text, { release, syntax: written.syntax }) }));
}

/** Those that parse. A transform in the old form gives one for each of its attributes. */
export function soundExpressions(subject: Subject): { written: Written; expression: Expression }[] {
  const { configuration, vocabulary } = subject;
  const parsed = subject.shared(parsedTexts);
  const brackets = parsed.filter(({ syntax }) => syntax === "new").map(({ expr }) => expr);
  const names = new AttributeNames(vocabulary, ownAttributes(subject, brackets));
  const hasPlugins = ["CLASSAD_USER_LIBS", "CLASSAD_USER_PYTHON_MODULES"].some((name) => configuration.latest(name));

  return parsed.flatMap((written) => {
    const { text, expr, findings, syntax, scope, result } = written;
    if (findings.length > 0) return [];
    const context = { names, scope, result, hasPlugins, isMacro: (name: string) => isMacro(name, configuration) };
    const roots = syntax === "new" && expr.kind === "record" ? expr.attributes.map(({ value }) => value) : [expr];
    return roots.map((root) => ({ written, expression: new Expression(text.text, root, context) }));
  });
}

/** Nothing, for a finding in the text of HTCondor's own defaults and templates. */
export function whereTyped({ text, atMost }: Written, finding: Finding): FileFinding | undefined {
  const { start } = finding.span;
  if (!text.locate(span(start, start + 1))?.exact) return undefined;
  return traceBack(text, { ...finding, atMost });
}

function knobValues(subject: Subject): Written[] {
  return subject.shared(wholeValues).flatMap(({ definition, knob, atMost }) => {
    if (knob?.type !== "expression") return [];
    const text = subject.configuration.valueOf(definition);
    return { role: "knob", definition, text, scope: knob.scope, result: knob.result, atMost };
  });
}

/** HTCondor's own have common words for names, such as `LOG` and `MAIL`, so they count only in capitals. */
function isMacro(name: string, configuration: Configuration): boolean {
  return configuration.latest(name) !== undefined || (name === name.toUpperCase() && configuration.isSet(name));
}
