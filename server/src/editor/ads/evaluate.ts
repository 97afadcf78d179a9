import type { Expr } from "../../classad/ast";
import { toClassAd, type WrittenAd, type WrittenAttribute } from "../../classad/document/model";
import { parseExpression } from "../../classad/parser";
import { UserError } from "../../text/errors";
import { type Span, touches } from "../../text/span";
import { adAround, type AdFile, likelyScope } from "./ad-file";
import { resultIn } from "./result";

const LONGEST_ECHO = 60;

/** The selected expression, or else the attribute at the cursor, with what it comes to in its ad. Throws `UserError`. */
export function evaluateSelection(file: AdFile, selection: Span): string {
  const selected = file.source.text.slice(selection.start, selection.end);
  const start = selection.start + (selected.trim() === "" ? 0 : selected.length - selected.trimStart().length);
  const end = start + selected.trim().length;
  const ad = adAround(file, start);
  if (!ad)
    throw new UserError("There is no ad here. Select an expression in an ad, or put the cursor on an attribute.");
  if (end > Math.max(ad.end, start)) throw new UserError("The selection goes beyond its ad. Select one expression.");

  const attribute = ad.attributes.find((each) => touches(each, start));
  const isWhole = start === end || (attribute && meansWhole(attribute, { start, end }, ad));
  const { label, expr } = isWhole ? wholeAttribute(attribute) : expression(selected.trim(), ad, file);
  const scope = likelyScope(ad, file);
  const facts = scope && file.vocabulary.findAttribute(scope.my, label);
  const { printed, remark } = resultIn(toClassAd(ad), expr, facts, file.host);
  return `${label} is ${printed}${remark ? ` (${remark})` : ""}`;
}

/** Whether the selection is the attribute's name, its value, or both. */
function meansWhole(attribute: WrittenAttribute, { start, end }: Span, ad: WrittenAd): boolean {
  if (start === attribute.value.start && end === attribute.value.end) return true;
  const next = ad.attributes[ad.attributes.indexOf(attribute) + 1];
  return start < attribute.name.end && end <= (next?.start ?? ad.end);
}

function wholeAttribute(attribute: WrittenAttribute | undefined): { label: string; expr: Expr } {
  if (!attribute) throw new UserError("Select an expression, or put the cursor on an attribute.");
  const { name, value } = attribute;
  if (value.fault) throw new UserError(`${name.text} is not a valid expression. ${value.fault.message}`);
  return { label: name.text, expr: value.expr };
}

function expression(selected: string, { form }: WrittenAd, { vocabulary }: AdFile): { label: string; expr: Expr } {
  const text = form === "json" ? withoutJsonEscapes(selected) : selected;
  const syntax = form === "old" ? "old" : "new";
  const { expr, findings } = parseExpression(text, { syntax, release: vocabulary.release });
  if (findings[0]) throw new UserError(`The selection is not a whole expression. ${findings[0].message}`);
  const oneLine = text.replace(/\s+/g, " ");
  return { label: oneLine.length > LONGEST_ECHO ? `${oneLine.slice(0, LONGEST_ECHO)}…` : oneLine, expr };
}

function withoutJsonEscapes(selected: string): string {
  try {
    return String(JSON.parse(`"${selected}"`));
  } catch {
    // It has bare quotes, so it was not inside a string.
    return selected;
  }
}
