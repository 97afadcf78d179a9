/** The two forms in which brackets mark off each ad: new ClassAds, and JSON. */
import type { Buffer } from "node:buffer";
import { decodeUtf8, encodeUtf8, fromByteString, toByteString } from "../../text/bytes";
import { lookalikeAt } from "../../text/lookalikes";
import type { Attribute } from "../ast";
import { parseJson } from "../json-parser";
import { type ParsedExpression, parseExpression } from "../parser";
import { printExpression } from "../printer";
import { type Cell, countLines, CUT_SHORT, Format, type Progress, Unreadable, Values } from "./format";

const BETWEEN_ADS = /(?:[\s,]|\/\/[^\n]*\n|\/\*[^]*?\*\/)*/y;
/** A bracket, or something in which brackets do not count. That may be unfinished, at the end of the text. */
const LANDMARK = /[[\]{}]|"(?:[^"\\]+|\\[^]?)*"?|'(?:[^'\\]+|\\[^]?)*'?|\/\/[^\n]*|\/\*(?:[^]*?\*\/|[^]*)/g;

/** The ads stand side by side, or in lists. */
abstract class BracketedFormat extends Format {
  protected abstract readonly adOpener: string;
  protected abstract readonly listBrackets: string;
  private inList = false;
  private readonly values = new Map<string, { name: string; values: Values }>();

  protected abstract parse(ad: string): ParsedExpression;

  read(bytes: Buffer): Progress {
    const used = this.readText(bytes.toString("latin1"));
    return { bytes: used, lines: countLines(bytes, used) };
  }

  finish(bytes: Buffer): void {
    const used = this.readText(`${bytes.toString("latin1")}\n`);
    if (used <= bytes.length || this.inList) throw new Unreadable(CUT_SHORT, bytes.length);
  }

  /** The text has one character a byte. */
  private readText(text: string): number {
    for (let at = skipBetween(text, 0); ; at = skipBetween(text, at)) {
      const next = text[at];
      // A slash begins a comment that has not ended yet.
      if (next === undefined || next === "/") return at;
      if (next === this.listBrackets[Number(this.inList)]) {
        this.inList = !this.inList;
        at++;
      } else if (next === this.adOpener) {
        const end = endOfBrackets(text, at);
        if (end === undefined) return at;
        this.add(fromByteString(text.slice(at, end)), at, end);
        at = end;
      } else {
        const pasted = lookalikeAt(fromByteString(text.slice(at, at + 4)), 0);
        throw new Unreadable(pasted?.message ?? `Expected ${this.adOpener} to begin an ad.`, at);
      }
    }
  }

  private add(text: string, at: number, end: number): void {
    const { expr, findings } = this.parse(text);
    const [fault] = findings;
    if (fault) throw new Unreadable(fault.message, at + toByteString(text.slice(0, fault.span.start)).length);
    if (expr.kind !== "record") throw new Unreadable("Expected an ad.", at);

    const { projection } = this.options;
    let cells: Cell[];
    let wanted: number | undefined;
    // An attribute that was passed over may turn out to matter.
    do {
      wanted = projection?.size;
      cells = expr.attributes.filter(({ name }) => projection?.has(name.text) ?? true).map((each) => this.share(each));
    } while (projection?.size !== wanted);
    this.addAd(cells, at, end);
  }

  private share(attribute: Attribute): Cell {
    let entry = this.values.get(attribute.name.text);
    if (!entry) {
      entry = { name: copy(attribute.name.text), values: new Values() };
      this.values.set(entry.name, entry);
    }
    const { name, values } = entry;
    const options = { syntax: "new", release: this.options.release } as const;
    const printed = printExpression(attribute.value, "new");
    const known = values.get(printed);
    if (known) return known;
    const text = copy(printed);
    return values.add(text, this.newCell(name, parseExpression(text, options).expr));
  }
}

/** A piece of a string keeps the whole alive, which here would be the whole dump. */
function copy(text: string): string {
  return decodeUtf8(encodeUtf8(text));
}

export class NewFormat extends BracketedFormat {
  protected readonly adOpener = "[";
  protected readonly listBrackets = "{}";

  protected parse(ad: string): ParsedExpression {
    return parseExpression(ad, { syntax: "new", release: this.options.release });
  }
}

export class JsonFormat extends BracketedFormat {
  protected readonly adOpener = "{";
  protected readonly listBrackets = "[]";

  protected parse(ad: string): ParsedExpression {
    return parseJson(ad, this.options.release);
  }
}

function skipBetween(text: string, at: number): number {
  BETWEEN_ADS.lastIndex = at;
  BETWEEN_ADS.test(text);
  return BETWEEN_ADS.lastIndex;
}

function endOfBrackets(text: string, start: number): number | undefined {
  let depth = 0;
  LANDMARK.lastIndex = start;
  for (let match = LANDMARK.exec(text); match; match = LANDMARK.exec(text)) {
    const [found] = match;
    if (found === "[" || found === "{") depth++;
    else if ((found === "]" || found === "}") && --depth === 0) return LANDMARK.lastIndex;
  }
  return undefined;
}
