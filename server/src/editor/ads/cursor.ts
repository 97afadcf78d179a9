import type { WrittenAd, WrittenAttribute } from "../../classad/document/model";
import { startOfLine } from "../../classad/document/old-form";

type Cursor = Readonly<
  | { in: "name"; isQuoted: boolean }
  /** `typed` is the value up to the cursor, as ClassAd text. JSON takes an expression only in a marked string. */
  | { in: "value"; attribute: WrittenAttribute; typed: string; takesExpression: boolean }
>;

const STRING = /"(?:[^"\\]|\\.)*"?/g;
const IN_COMMENT = /^\s*#|\/\/|\/\*(?!.*\*\/)/;
const JSON_EXPRESSION = '"\\/Expr(';

/** What is being typed at an offset in an ad. Nothing, in a comment. */
export function cursorIn(ad: WrittenAd | undefined, text: string, offset: number): Cursor | undefined {
  const line = text.slice(Math.max(startOfLine(text, offset), ad?.form === "old" ? 0 : (ad?.start ?? 0)), offset);
  if (IN_COMMENT.test(line.replace(STRING, '""'))) return undefined;
  const attribute = ad?.attributes.findLast(({ name }) => name.end < offset);
  if (!ad || !attribute || !isInValue(attribute, ad, text, offset)) return { in: "name", isQuoted: /"\w*$/.test(line) };

  const typed = text.slice(attribute.value.start, offset).trimStart();
  if (ad.form !== "json" || !typed.startsWith(JSON_EXPRESSION)) {
    return { in: "value", attribute, typed, takesExpression: ad.form !== "json" };
  }
  const unescaped = typed.slice(JSON_EXPRESSION.length).replace(/\\(.)/g, "$1");
  return { in: "value", attribute, typed: unescaped, takesExpression: true };
}

function isInValue({ name, value }: WrittenAttribute, { form }: WrittenAd, text: string, offset: number): boolean {
  if (offset <= value.end) return /[=:]/.test(text.slice(name.end, offset));
  const after = text.slice(value.end, offset);
  // Within brackets, an unfinished value goes on in the next line.
  return (form !== "old" && value.fault ? /^\s*$/ : /^[ \t]*$/).test(after);
}
