import type { Expr } from "../../classad/ast";
import { hasUnknown } from "../../macro/unknown";
import { type Finding, replaceWith } from "../../text/finding";
import type { Expression } from "./expression";
import { isTheWordDefined } from "./is-defined";
import { intendedAttribute } from "./misspelt-attribute";
import type { ExpressionRule } from "./rule";
import { typeOf } from "./types";
import { standsForUndefined } from "./undefined-comparison";
import { codeFor, knownString } from "./values";

/** Sites name theirs `LikeThis` or `Like_This`. */
const LIKE_AN_ATTRIBUTE = /[a-z][A-Z]|[A-Z]{2}[a-z]|^[A-Z][^_]*_/;

export const unquotedString: ExpressionRule = {
  code: "unquoted-string",
  severity: "warning",
  title: "A string compared without its quotes",
  explanation:
    "A bare word is the name of an attribute. No ad has this one, so the comparison is with undefined. If your " +
    "ads do have it, write `MY.` or `TARGET.` before it, or declare it under `site` in the settings.",
  example: { wrong: "Activity == Idle", right: 'Activity == "Idle"' },
  *check(expression) {
    for (const { one, other } of expression.equalities()) {
      const finding =
        knownValue(one, other, expression) ?? singleQuoted(one, expression) ?? anyWord(one, other, expression);
      if (finding) yield finding;
    }
  },
};

/** This holds even if the word is an attribute too, as in `State == Owner`. */
function knownValue(node: Expr, comparedWith: Expr, expression: Expression): Finding | undefined {
  const attribute = expression.useAt(comparedWith)?.attribute;
  if (node.kind !== "reference" || !attribute) return undefined;
  const word = node.name.text;
  const { names, isMacro } = expression.context;
  if (names.isOwn(word) || (!names.isKnown(word) && isMacro?.(word))) return undefined;
  const text = knownString(word, attribute);
  const proper = text === undefined ? codeFor(word, attribute) : `"${text}"`;
  return proper === undefined ? undefined : { ...readAsAttribute(node, word, proper), fix: replaceWith(proper) };
}

/** Single quotes enclose an attribute's name. */
function singleQuoted(node: Expr, expression: Expression): Finding | undefined {
  if (node.kind !== "reference" || !expression.textOf(node).startsWith("'")) return undefined;
  if (expression.context.names.isKnown(node.name.text) || hasUnknown(node.name.text)) return undefined;
  const proper = `"${node.name.text}"`;
  return { ...readAsAttribute(node, expression.textOf(node), proper), fix: replaceWith(proper) };
}

function anyWord(node: Expr, comparedWith: Expr, expression: Expression): Finding | undefined {
  if (comparedWith.kind === "literal" || isTheWordDefined(node) || !isBareText(node, expression)) return undefined;
  const word = expression.textOf(node);
  if (LIKE_AN_ATTRIBUTE.test(word)) return undefined;
  const type = typeOf(comparedWith, expression);
  const use = expression.useAt(comparedWith);
  // A site's own attribute may hold anything, so more is asked of the word.
  const standsOut = use?.side && /^[a-z]/.test(word) && /^[A-Z]/.test(use.name.text);
  const isText = type ? type === "string" : standsOut && use.name.text.toLowerCase() !== word.toLowerCase();
  return isText ? readAsAttribute(node, word, `"${word}"`) : undefined;
}

/** Whether it is text like `ann` or `node-1.example.org`, which parses only by chance. */
export function isBareText(node: Expr, expression: Expression): boolean {
  const text = expression.textOf(node);
  if (!/^[a-z_][\w./-]*$/i.test(text) || hasUnknown(text) || standsForUndefined(node)) return false;
  let first = node;
  while (first.kind === "binary" || first.kind === "select") first = first.kind === "binary" ? first.left : first.from;
  const use = expression.useAt(first);
  if (!use) return false;
  const { names, isMacro } = expression.context;
  return !names.isKnown(use.name.text) && !isMacro?.(use.name.text) && !intendedAttribute(use, expression);
}

function readAsAttribute(node: Expr, word: string, proper: string): Finding {
  return { span: node, message: `${word} is read as the name of an attribute, not as a value. Write ${proper}.` };
}
