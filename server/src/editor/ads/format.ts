/** Formatting changes blanks, line breaks and separators, and nothing else. */
import type { TextEdit } from "vscode-languageserver";
import { isSound, type WrittenAd, type WrittenAttribute } from "../../classad/document/model";
import { printExpression } from "../../classad/printer";
import { linesOf, type Source } from "../../text/source";
import { span } from "../../text/span";
import { rangeOf } from "../places";
import { type AdFile, firstAds } from "./ad-file";

const INDENT = "  ";
/** A comment with the blanks before it, or else the blanks at the end. */
const IN_A_GAP = /([\s;,]*)(\/\/[^\r\n]*|\/\*[^]*?\*\/|$)/g;

interface Layout {
  readonly text: string;
  readonly lineEnd: string;
}

/** An ad with a fault is left alone, since what is a value in it is only a guess. */
export function format(file: AdFile): TextEdit[] {
  const { source, ads } = firstAds(file);
  const { text } = source;
  const layout = { text, lineEnd: text.includes("\r\n") ? "\r\n" : "\n" };
  return ads.filter(isSound).flatMap((ad) => {
    const isOld = ad.form === "old";
    const whole = isOld ? span(ad.start, endOfBlanks(text, ad.end)) : ad;
    const newText = isOld ? oldAd(ad, layout) : bracketedAd(ad, indentOf(ad, source), layout);
    return newText === text.slice(whole.start, whole.end) ? [] : { range: rangeOf(source, whole), newText };
  });
}

/** All that can stand between two of its attributes is lines of comment. */
function oldAd(ad: WrittenAd, { text }: Layout): string {
  const lines = ad.attributes.map((attribute, index) => {
    const gap = text.slice(ad.attributes[index - 1]?.end ?? attribute.start, attribute.start);
    return gap.replace(/^[ \t]+/, "").replace(/\n[ \t]+$/, "\n") + assignment(attribute, ad, text);
  });
  return lines.join("");
}

function bracketedAd(ad: WrittenAd, margin: string, { text, lineEnd }: Layout): string {
  const { start, end, attributes, form } = ad;
  if (attributes.length === 0) return text.slice(start, end);
  const newLine = lineEnd + margin + INDENT;
  let result = text.charAt(start);
  let at = start + 1;
  for (const attribute of attributes) {
    const separator = form === "bracketed" ? ";" : attribute === attributes.at(-1) ? "" : ",";
    const { comments, isSpaced } = readGap(text.slice(at, attribute.start), newLine, lineEnd);
    result +=
      comments + (isSpaced && at > start + 1 ? lineEnd : "") + newLine + assignment(attribute, ad, text) + separator;
    at = attribute.end;
  }
  return result + readGap(text.slice(at, end - 1), newLine, lineEnd).comments + lineEnd + margin + text.charAt(end - 1);
}

/** A comment stays beside what it followed, or on a line of its own. So does one blank line. */
function readGap(gap: string, newLine: string, lineEnd: string): { comments: string; isSpaced: boolean } {
  let comments = "";
  for (const [, blanks = "", comment] of gap.matchAll(IN_A_GAP)) {
    const isSpaced = /\n[ \t\r]*\n/.test(blanks);
    if (!comment) return { comments, isSpaced };
    comments += (/[\r\n]/.test(blanks) ? (isSpaced ? lineEnd : "") + newLine : " ") + comment;
  }
  return { comments, isSpaced: false };
}

function assignment(attribute: WrittenAttribute, { form }: WrittenAd, text: string): string {
  const { name, value } = attribute;
  const hasComment = text.slice(name.end, value.start).includes("/");
  if (hasComment) return text.slice(attribute.start, attribute.end);
  const written = text.slice(name.start, name.end);
  if (form === "json") return `${written}: ${value.written}`;
  const printed = printExpression(value.expr, form === "old" ? "old" : "new");
  // The printer drops comments and line breaks, and has its own way to write `1e3` or `TRUE`.
  const isOnlyRespaced = printed.replaceAll(" ", "") === value.written.replace(/[ \t]/g, "");
  return `${written} = ${isOnlyRespaced ? printed : value.written}`;
}

function indentOf(ad: WrittenAd, source: Source): string {
  const lineStart = ad.start - linesOf(source).positionAt(ad.start).character;
  return source.text.slice(lineStart, endOfBlanks(source.text, lineStart));
}

function endOfBlanks(text: string, from: number): number {
  let at = from;
  while (text[at] === " " || text[at] === "\t") at++;
  return at;
}
