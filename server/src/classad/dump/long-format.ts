import { ClassAd } from "../ad";
import type { Expr } from "../ast";
import { parseExpression } from "../parser";
import { type Cell, CUT_SHORT, decodeCopy, Format, Unreadable } from "./format";

const ASSIGNMENT = /^[ \t]*([A-Za-z_][\w.]*)[ \t]*=[ \t]*/;
/** History files put a line of stars after each ad. */
const BETWEEN_ADS = /^(?:[ \t\r]*$|\*\*\*)/;
/** condor_q names each schedd in a line of its own. */
const REMARK = /^[ \t]*#|^-- /;
/** People leave out the blank line at the end, but they do not write this many attributes. */
const BYTES_IN_A_RECORDED_AD = 1000;

/** `-long`: one `Name = value` a line, and a blank line after each ad. */
export class LongFormat extends Format {
  private skipper: { readonly size: number; readonly lines: RegExp } | undefined;
  /** The names with which ads have ended. The tools print every ad in one order. */
  private readonly lastNames = new Set<string>();
  private longest = 0;

  read(text: string): number {
    let start = 0;
    for (let end = this.readAd(text, start); end !== undefined; end = this.readAd(text, start)) start = end;
    return start;
  }

  finish(text: string): void {
    const recorded = !text.endsWith("\n") || this.longest >= BYTES_IN_A_RECORDED_AD;
    const unfinished = text.split("\n").some((line) => !BETWEEN_ADS.test(line) && !REMARK.test(line));
    if (unfinished && recorded && this.ads.length > 0 && !this.lastNames.has(lastNameIn(text, text.length))) {
      throw new Unreadable(`${CUT_SHORT} If it is whole, end it with a blank line.`, text.length);
    }
    this.read(`${text}\n\n`);
  }

  /** Returns where the next ad may begin, or nothing if this one does not end within the text. */
  private readAd(text: string, start: number): number | undefined {
    const wanted = this.options.projection?.size;
    const unwanted = this.unwantedLines();
    const cells: Expr[] = [];
    let hasAttributes = false;
    for (let at = start; ;) {
      if (unwanted) {
        unwanted.lastIndex = at;
        unwanted.test(text);
        hasAttributes ||= unwanted.lastIndex > at;
        at = unwanted.lastIndex;
      }
      const end = text.indexOf("\n", at);
      if (end < 0) return undefined;
      const line = text.slice(at, end);
      const known = this.recall(line);
      if (!known && BETWEEN_ADS.test(line)) {
        // Lines that were passed over may have turned out to matter.
        if (this.options.projection?.size !== wanted) return this.readAd(text, start);
        if (hasAttributes) this.add(cells, text, start, at);
        return end + 1;
      }
      const cell = known ?? (REMARK.test(line) ? undefined : this.parse(line, at));
      if (cell) cells[cell.column] = cell.expr;
      hasAttributes ||= cell !== undefined;
      at = end + 1;
    }
  }

  private add(cells: readonly Expr[], text: string, start: number, end: number): void {
    this.ads.push(new ClassAd(this.columns, cells));
    this.longest = Math.max(this.longest, end - start);
    const name = lastNameIn(text, end);
    if (!this.lastNames.has(name)) this.lastNames.add(decodeCopy(name));
  }

  private parse(bytes: string, at: number): Cell {
    const line = decodeCopy(bytes);
    const [head, name] = ASSIGNMENT.exec(line) ?? [];
    if (!head || !name) throw new Unreadable("Expected Name = value, or a blank line between ads.", at);
    const { expr, findings } = parseExpression(line.slice(head.length).trimEnd(), { release: this.options.release });
    if (findings[0]) throw new Unreadable(`${name}: ${findings[0].message}`, at + head.length + findings[0].span.start);
    return this.remember(line === bytes ? line : bytes, name, expr);
  }

  /** Nine lines in ten are not wanted. One regular expression passes over a run of them faster than any loop. */
  private unwantedLines(): RegExp | undefined {
    const { projection } = this.options;
    if (projection && this.skipper?.size !== projection.size) {
      const lines = new RegExp(`(?:(?!(?:${projection.pattern}) )\\w+ = [^\\n]+\\n)*`, "iy");
      this.skipper = { size: projection.size, lines };
    }
    return this.skipper?.lines;
  }
}

/** The name on the last line before `end`. */
function lastNameIn(text: string, end: number): string {
  const line = text.slice(text.lastIndexOf("\n", end - 2) + 1, end);
  return ASSIGNMENT.exec(line)?.[1] ?? "";
}
