/** Finds and parses every expression in a submit file, once for all the rules. */
import type { Scope } from "../../../catalog/knob";
import type { Expr } from "../../../classad/ast";
import { parseExpression } from "../../../classad/parser";
import { hasUnknown } from "../../../macro/unknown";
import { KIB, parseSize } from "../../../submit/sizes";
import type { Finding } from "../../../text/finding";
import { span } from "../../../text/span";
import { Expression } from "../../classad/expression";
import { AttributeNames } from "../../classad/names";
import { syntaxFault } from "../../config/expressions/syntax-fault";
import { type FileFinding, traceBack } from "../../rule";
import { ownMacros } from "../names/macros";
import type { Line, Subject } from "../subject";
import { isRead } from "../values/read-with";

const JOB_AND_SLOT: Scope = { my: "job", target: "machine" };
const CONDITIONS = /^(?:requirements|(?:periodic|on_exit)_(?:hold|release|remove|vacate))$/;

interface Parsed {
  readonly expr: Expr;
  readonly isSound: boolean;
  /** A text that is not sound may have none, if what is unknown in it could be the cause. */
  readonly fault: Finding | undefined;
}

export function parsedLines({ lines, description: { release } }: Subject): ReadonlyMap<Line, Parsed> {
  return new Map(
    lines.filter(isExpression).map((line) => {
      const parsed = parseExpression(line.value.text, { release });
      const fault = syntaxFault({ ...parsed, text: line.value });
      return [line, { expr: parsed.expr, isSound: parsed.findings.length === 0, fault }];
    }),
  );
}

export function isRefusedExpression(line: Line, subject: Subject): boolean {
  return subject.shared(parsedLines).get(line)?.fault !== undefined && isRead(line, subject);
}

/** Those that parse. */
export function soundExpressions(subject: Subject): { line: Line; expression: Expression }[] {
  const own = subject.lines.flatMap(({ setting }) => ownAttributes(setting, subject));
  const names = new AttributeNames(subject.vocabulary, own);
  const macros = new Set(ownMacros(subject).map((name) => name.toLowerCase()));
  const isMacro = (name: string) => macros.has(name.toLowerCase());
  return [...subject.shared(parsedLines)].flatMap(([line, { expr, isSound }]) => {
    if (!isSound) return [];
    const { command, value } = line;
    const scope = command ? command.scope : JOB_AND_SLOT;
    const result = CONDITIONS.test(command?.name ?? "") ? "boolean" : undefined;
    return { line, expression: new Expression(value.text, expr, { names, scope, result, isMacro }) };
  });
}

/** Nothing, for a finding in text that nobody typed. */
export function whereTyped({ value, atMost }: Line, finding: Finding): FileFinding | undefined {
  const { start } = finding.span;
  return value.locate(span(start, start + 1))?.exact ? traceBack(value, { ...finding, atMost }) : undefined;
}

function isExpression(line: Line): boolean {
  const type = line.setting.attribute === undefined ? line.command?.type : "expression";
  if (type !== "expression" && type !== "size") return false;
  const text = line.value.text.trim();
  return text !== "" && !(type === "size" && text.split(",").every(maybeSize));
}

/** Several are the sizes to try in turn. What is not known may be the number before a unit. */
function maybeSize(text: string): boolean {
  return hasUnknown(text) ? /^\s*[\w.]+\s*\w*\s*$/.test(text) : parseSize(text, KIB).amount !== undefined;
}

/** The attributes that a line makes, beyond those whose meaning the catalogue knows. */
function ownAttributes({ name, attribute }: Line["setting"], { vocabulary }: Subject): string[] {
  const resource = /^request_(\w+)$/i.exec(name)?.[1];
  const made = resource === undefined ? [attribute] : [resource, `Request${resource}`];
  return made.filter((each) => each !== undefined).filter((each) => !vocabulary.isAttributeName(each));
}
