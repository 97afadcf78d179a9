import { type Hover, MarkupKind } from "vscode-languageserver";
import type { Attribute } from "../../catalog/attributes";
import { findFunction } from "../../catalog/functions";
import { childrenOf, type Expr, type ExprOf, qualifierOf } from "../../classad/ast";
import { attributeNamed, toClassAd, type WrittenAd, type WrittenAttribute } from "../../classad/document/model";
import type { WrittenValue } from "../../classad/document/value";
import { BeyondLimits } from "../../classad/run";
import { touches } from "../../text/span";
import { attributeIn } from "../expression-words";
import { describeAttribute, describeFunction, withPoolFacts } from "../hover/facts";
import { paragraphs, quote } from "../markdown";
import { adsFor } from "../value-syntax";
import { adAround, type AdFile, likelyScope } from "./ad-file";
import { resultIn } from "./result";

type Named = ExprOf<"reference" | "select" | "call">;

/** It has no range, since that would take a map of all the lines. Editors then mark the word. */
export function hover(file: AdFile, offset: number): Hover | undefined {
  const ad = adAround(file, offset);
  const attribute = ad?.attributes.find((each) => touches(each, offset));
  const value = ad && attribute && describeAt(attribute, offset, ad, file);
  return value ? { contents: { kind: MarkupKind.Markdown, value } } : undefined;
}

function describeAt(attribute: WrittenAttribute, offset: number, ad: WrittenAd, file: AdFile): string | undefined {
  const scope = likelyScope(ad, file);
  const factsOf = (name: string, qualifier?: string) => attributeIn(adsFor(scope, qualifier), name, file);
  const inPool = (known: string | undefined, name: string, qualifier: string) =>
    withPoolFacts(known, { ads: adsFor(scope, qualifier), name }, file.vocabulary);
  const describeOwn = (own: WrittenAttribute) =>
    inPool(describe(own, factsOf(own.name.text, "my"), ad, file), own.name.text, "my");

  const node = namedAt(attribute.value, offset);
  if (!node) return describeOwn(attribute);
  if (node.kind === "call") {
    const facts = findFunction(node.name.text);
    return facts && describeFunction(`${facts.name}(${facts.parameters.join(", ")})`, facts);
  }
  const qualifier = node.kind === "select" ? qualifierOf(node) : "";
  if (qualifier === undefined) return undefined;
  const referred = qualifier === "" || qualifier === "my" ? attributeNamed(ad, node.name.text) : undefined;
  if (referred) return describeOwn(referred);
  const facts = factsOf(node.name.text, qualifier);
  return inPool(facts && describeAttribute(facts), node.name.text, qualifier);
}

/** Names within a nested ad are that ad's own, so they are passed over. */
function namedAt(value: WrittenValue, offset: number): Named | undefined {
  const pending: Expr[] = value.text === undefined ? [] : [value.expr];
  for (const node of pending) {
    if ("name" in node && touches(value.spanInFile(node.name), offset)) return node;
    if (node.kind !== "record") for (const child of childrenOf(node)) pending.push(child);
  }
  return undefined;
}

function describe(attribute: WrittenAttribute, facts: Attribute | undefined, ad: WrittenAd, file: AdFile): string {
  const value = describeValue(attribute, facts, ad, file);
  if (!facts) return paragraphs(`**${quote(attribute.name.text)}**`, value);
  return paragraphs(value, value && "---", describeAttribute(facts));
}

function describeValue(
  { value }: WrittenAttribute,
  facts: Attribute | undefined,
  ad: WrittenAd,
  { host }: AdFile,
): string | undefined {
  if (value.fault) return undefined;
  try {
    const { printed, remark } = resultIn(toClassAd(ad), value.expr, facts, host);
    if (value.expr.kind === "literal") return remark && `${quote(printed)}: **${quote(remark)}**`;
    return `In this ad: **${quote(printed)}**${remark ? quote(` (${remark})`) : ""}`;
  } catch (error) {
    if (error instanceof BeyondLimits) return quote(error.message);
    throw error;
  }
}
