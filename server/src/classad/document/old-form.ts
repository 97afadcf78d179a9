/** `-long`: one `Name = value` a line, and a blank line after each ad. */
import type { Finding } from "../../text/finding";
import { findInvisible } from "../../text/lookalikes";
import { type Span, span } from "../../text/span";
import type { Fault, Part, WrittenAttribute } from "./model";
import { type ValueParser, WrittenValue } from "./value";

/** History files put a line of stars after each ad. */
const BETWEEN_ADS = /^(?:[ \t-\r]*$|\*\*\*)/;
/** condor_q names each schedd in a line of its own. */
const REMARK = /^[ \t]*#|^-- /;
const HEAD = /^([ \t]*)([^ \t-\r=]+)[ \t]*=[ \t]*/;
const NAME = /^[A-Za-z_][\w.]*$/;

export function* readOldForm(text: string, from: number, parser: ValueParser): Generator<Part> {
  let attributes: WrittenAttribute[] = [];
  let faults: Fault[] = [];
  let extent: Span | undefined;
  for (let at = from; at <= text.length || extent;) {
    const start = at;
    const newline = text.indexOf("\n", at);
    const end = newline < 0 ? Math.max(at, text.length) : newline;
    const whole = text.slice(start, end);
    // HTCondor passes over a no-break space after a value, but a line of them is not blank.
    const line = whole.trimEnd() || (BETWEEN_ADS.test(whole) ? "" : whole);
    at = end + 1;
    if (BETWEEN_ADS.test(line)) {
      if (extent) yield { ad: { ...extent, form: "old", attributes, faults }, faults: [] };
      [attributes, faults, extent] = [[], [], undefined];
    } else if (!REMARK.test(line)) {
      extent = span(extent?.start ?? start, start + line.length);
      const attribute = attributeIn(line, start, parser);
      const fault = attribute ? (nameFault(attribute) ?? tabAfterName(attribute, text)) : strayLine(line, start);
      if (attribute) attributes.push(attribute);
      if (fault) faults.push(fault);
    }
  }
}

/** The start of the ad that `offset` is in or right after, unless that is before `earliest`. */
export function startOfOldAd(text: string, offset: number, earliest: number): number | undefined {
  let start = startOfLine(text, offset);
  while (start > 0 && start >= earliest) {
    const above = startOfLine(text, start - 1);
    if (BETWEEN_ADS.test(text.slice(above, start - 1))) break;
    start = above;
  }
  return start >= earliest ? start : undefined;
}

export function startOfLine(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

function attributeIn(line: string, at: number, parser: ValueParser): WrittenAttribute | undefined {
  const match = HEAD.exec(line);
  if (!match) return undefined;
  const { 0: head, 1: indent = "", 2: text = "" } = match;
  const start = at + indent.length;
  const value = new WrittenValue(at + head.length, line.slice(head.length), parser);
  return { start, end: value.end, name: { start, end: start + text.length, text }, value };
}

function nameFault({ name }: WrittenAttribute): Fault | undefined {
  if (NAME.test(name.text)) return undefined;
  const pasted = findInvisible(name.text, name.start);
  if (pasted) return inName(pasted);
  const cure = name.text.startsWith("+")
    ? "The + belongs in submit files: leave it out."
    : "Use letters, digits and _, and begin with a letter.";
  return { kind: "tolerated", span: name, message: `${name.text} is no attribute name. ${cure}` };
}

/** HTCondor takes only spaces off the end of a name. */
function tabAfterName({ name }: WrittenAttribute, text: string): Fault | undefined {
  const gap = span(name.end, text.indexOf("=", name.end));
  if (!text.slice(gap.start, gap.end).includes("\t")) return undefined;
  return inName({
    span: gap,
    message: "This is a tab. Type a space instead.",
    fix: { title: "Type a space", text: " " },
  });
}

function inName(finding: Finding): Fault {
  return { ...finding, kind: "tolerated", message: `${finding.message} HTCondor makes it part of the name.` };
}

function strayLine(line: string, at: number): Fault {
  const [beforeValue = ""] = line.split(/[="]/, 1);
  const pasted = findInvisible(beforeValue, at);
  if (pasted) return line[beforeValue.length] === "=" ? inName(pasted) : { ...pasted, kind: "syntax" };
  const words = line.trimStart();
  const where = span(at + line.length - words.length, at + line.length);
  const cure = /^\/[/*]/.test(words)
    ? "In this form of ad, a comment begins with #."
    : /^(?:&&|\|\||[()"])/.test(words)
      ? "A value cannot go on in the next line: join the two."
      : "Only a blank line stands between two ads.";
  return { kind: "syntax", span: where, message: `Expected Name = value. ${cure}` };
}
