/** Reads a dump of ads in any of the forms that HTCondor's tools print. */
import { decodeUtf8 } from "../text/bytes";
import type { Finding } from "../text/finding";
import { span } from "../text/span";
import { ClassAd, Columns } from "./ad";
import type { Expr } from "./ast";
import { parseJson } from "./json-parser";
import { type ParsedExpression, parseExpression } from "./parser";

export interface Dump {
  readonly ads: readonly ClassAd[];
  /** If there are any, `ads` is not all that the dump was meant to hold. */
  readonly findings: readonly Finding[];
}

export function readAds(input: Uint8Array | string): Dump {
  const text = typeof input === "string" ? input : decodeUtf8(input);
  if (/^\s*(?:\[\s*(?:[{\]]|$)|\{\s*")/.test(text)) return recordsOf(parseJson(text));
  if (/^\s*[[{]/.test(text)) return recordsOf(parseExpression(text, { syntax: "new" }));
  return readLong(text);
}

function recordsOf({ expr, findings }: ParsedExpression): Dump {
  if (findings.length > 0) return { ads: [], findings };
  const columns = new Columns();
  const ads: ClassAd[] = [];
  for (const item of expr.kind === "list" ? expr.items : [expr]) {
    if (item.kind !== "record") return { ads, findings: [{ span: item, message: "Expected an ad." }] };
    const entries = item.attributes.map(({ name, value }) => [name.text, value] as const);
    ads.push(ClassAd.from(entries, columns));
  }
  return { ads, findings };
}

/** One `Name = value` a line, and a blank line after each ad. */
function readLong(text: string): Dump {
  const columns = new Columns();
  const ads: ClassAd[] = [];
  let entries: [string, Expr][] = [];
  let start = 0;
  for (const line of `${text}\n`.split("\n")) {
    const where = span(start, start + line.length);
    start = where.end + 1;
    if (line.trim() === "") {
      if (entries.length > 0) ads.push(ClassAd.from(entries, columns));
      entries = [];
      continue;
    }
    const [, name, value = ""] = /^\s*(\w+)\s*=(.*)$/s.exec(line) ?? [];
    if (name === undefined) return { ads, findings: [{ span: where, message: "Expected a line Name = value." }] };
    const { expr, findings } = parseExpression(value.trim());
    if (findings[0]) return { ads, findings: [{ span: where, message: findings[0].message }] };
    entries.push([name, expr]);
  }
  return { ads, findings: [] };
}
