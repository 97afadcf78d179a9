/** The two forms in which brackets mark off each ad: new ClassAds, and JSON. */
import { toByteString } from "../../text/bytes";
import { ClassAd } from "../ad";
import type { Attribute, Expr } from "../ast";
import { parseJson } from "../json-parser";
import { type ParsedExpression, parseExpression } from "../parser";
import { printExpression } from "../printer";
import { type Cell, CUT_SHORT, decodeCopy, Format, Unreadable } from "./format";

const BETWEEN_ADS = /(?:[\s,]|\/\/[^\n]*\n|\/\*[^]*?\*\/)*/y;
/** A bracket, or something in which brackets do not count. That may be unfinished, at the end of the text. */
const LANDMARK = /[[\]{}]|"(?:[^"\\]+|\\[^]?)*"?|'(?:[^'\\]+|\\[^]?)*'?|\/\/[^\n]*|\/\*(?:[^]*?\*\/|[^]*)/g;

/** The ads stand side by side, or in lists. */
abstract class BracketedFormat extends Format {
  protected abstract readonly adOpener: string;
  protected abstract readonly listBrackets: string;
  private inList = false;

  protected abstract parse(ad: string): ParsedExpression;

  read(text: string): number {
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
        this.add(decodeCopy(text.slice(at, end)), at);
        at = end;
      } else {
        throw new Unreadable(`Expected ${this.adOpener} to begin an ad.`, at);
      }
    }
  }

  finish(text: string): void {
    if (this.read(`${text}\n`) <= text.length || this.inList) throw new Unreadable(CUT_SHORT, text.length);
  }

  private add(text: string, at: number): void {
    const { expr, findings } = this.parse(text);
    const [fault] = findings;
    if (fault) throw new Unreadable(fault.message, at + toByteString(text.slice(0, fault.span.start)).length);
    if (expr.kind !== "record") throw new Unreadable("Expected an ad.", at);

    const { projection } = this.options;
    const cells: Expr[] = [];
    let wanted: number | undefined;
    do {
      wanted = projection?.size;
      for (const attribute of expr.attributes) {
        const cell = projection?.has(attribute.name.text) === false ? undefined : this.share(attribute);
        if (cell) cells[cell.column] = cell.expr;
      }
    } while (projection?.size !== wanted);
    this.ads.push(new ClassAd(this.columns, cells));
  }

  private share({ name, value }: Attribute): Cell {
    const printed = printExpression(value, "new");
    const key = `${name.text}\0${printed}`;
    const known = this.recall(key);
    if (known) return known;
    // Parsed anew from a copy, since the strings in `value` would keep the ad's whole text alive.
    const copy = decodeCopy(toByteString(key));
    const { expr } = parseExpression(copy.slice(-printed.length), { syntax: "new", release: this.options.release });
    return this.remember(copy, copy.slice(0, name.text.length), expr);
  }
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
