import { Buffer } from "node:buffer";
import { fromByteString, toByteString } from "../../text/bytes";
import { findInvisible } from "../../text/lookalikes";
import { type Expr, literal } from "../ast";
import { parseExpression } from "../parser";
import { type Cell, countLines, CUT_SHORT, Format, NEWLINE, type Progress, Unreadable } from "./format";
import { endOfLine, smallInteger, spells } from "./scanning";
import { Head, Heads } from "./heads";
import { endOfString, mayGoOn } from "./line-breaks";

/** History files put a line of stars after each ad. */
const BETWEEN_ADS = /^(?:[ \t\r]*$|\*\*\*)/;
/** condor_q names each schedd in a line of its own. */
const REMARK = /^[ \t]*#|^-- /;
/** People leave out the blank line at the end, but they do not write this much. */
const BYTES_IN_A_RECORDED_AD = 1000;

/**
 * `-long`: one `Name = value` a line, and a blank line after each ad.
 * A large dump has millions of lines, so the usual one is read without making a string of it.
 */
export class LongFormat extends Format {
  private readonly heads = new Heads();
  private readonly startOfAd = new Head("", Buffer.alloc(0));
  /** The names with which ads have ended. */
  private readonly lastNames = new Set<string>();
  private longest = 0;
  private finishing = false;

  read(bytes: Buffer, from = 0): Progress {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    // Up to here every line has its end, so no search for one needs to check for the end of the input.
    const limit = bytes.lastIndexOf(NEWLINE) + 1;
    const done = { bytes: from, lines: 0 };
    for (let ad = this.readAd(bytes, view, from, limit); ad; ad = this.readAd(bytes, view, done.bytes, limit)) {
      done.bytes += ad.bytes;
      done.lines += ad.lines;
    }
    return done;
  }

  finish(rest: Buffer): void {
    this.finishing = true;
    // Whole ads may have been waiting to see whether a string goes on.
    const { bytes: used } = this.read(rest);
    const bytes = rest.subarray(used);
    const lines = bytes.toString("latin1").split("\n");
    const last = lines.findLast((line) => !BETWEEN_ADS.test(line) && !REMARK.test(line));
    const recorded = this.count > 0 && (bytes.at(-1) !== NEWLINE || this.longest >= BYTES_IN_A_RECORDED_AD);
    if (recorded && last !== undefined && !this.lastNames.has(this.heads.of(last)?.name ?? "")) {
      throw new Unreadable(`${CUT_SHORT} If it is whole, end it with a blank line.`, rest.length);
    }
    this.read(Buffer.concat([rest, Buffer.of(NEWLINE, NEWLINE)]), used);
  }

  /** Nothing, if the ad does not end before `limit`. */
  private readAd(bytes: Buffer, view: DataView, start: number, limit: number): Progress | undefined {
    const wanted = this.options.projection?.size ?? Infinity;
    const cells: Cell[] = [];
    let previous = this.startOfAd;
    for (let at = start, lines = 1; at < limit; lines++) {
      let head = previous.follower(view, at, limit);
      if (!head) {
        const end = endOfLine(view, at, limit);
        const line = bytes.toString("latin1", at, end);
        if (BETWEEN_ADS.test(line)) {
          // Lines that were passed over may have turned out to matter.
          if ((this.options.projection?.size ?? Infinity) !== wanted) return this.readAd(bytes, view, start, limit);
          if (previous !== this.startOfAd) this.add(cells, previous, start, end + 1);
          return { bytes: end + 1 - start, lines };
        }
        if (REMARK.test(line)) {
          at = end + 1;
          continue;
        }
        head = this.heads.of(line);
        previous.learn(head);
        if (!head) throw strayLine(fromByteString(line), at);
      }
      const value = at + head.length;
      let end = endOfLine(view, value, limit);
      if (mayGoOn(bytes, value, end)) {
        const last = endOfString(bytes, value, end, this.finishing);
        if (last === undefined) return undefined;
        lines += countLines(bytes.subarray(end), last - end);
        end = last;
      }
      if (this.wants(head, wanted)) cells.push(this.cellOf(head, bytes, value, end));
      previous = head;
      at = end + 1;
    }
    return undefined;
  }

  private wants(head: Head, size: number): boolean {
    if (head.wanted.asOf !== size) head.wanted = { yes: this.options.projection?.has(head.name) ?? true, asOf: size };
    return head.wanted.yes;
  }

  private add(cells: readonly Cell[], last: Head, start: number, end: number): void {
    this.addAd(cells, start, end);
    this.lastNames.add(last.name);
    this.longest = Math.max(this.longest, end - start);
  }

  private cellOf({ name, values }: Head, bytes: Buffer, start: number, end: number): Cell {
    const { latest, latestText } = values;
    if (latest && typeof latestText === "string" && spells(bytes, start, end, latestText)) return latest;
    const raw = smallInteger(bytes, start, end) ?? bytes.toString("latin1", start, end);
    return values.get(raw) ?? values.add(raw, this.newCell(name, this.parse(name, raw, start)));
  }

  private parse(name: string, raw: string | number, at: number): Expr {
    // The values that differ from ad to ad are nearly all of these two kinds, which need no parser.
    if (typeof raw === "number") return literal(BigInt(raw));
    const text = fromByteString(raw).trimEnd();
    if (/^"[^"\\\0]*"$/.test(text)) return literal(text.slice(1, -1));
    if (text.includes("\n")) return literal(text.slice(1, -1).replaceAll('\\"', '"'));
    const { expr, findings } = parseExpression(text, { release: this.options.release });
    const [fault] = findings;
    if (!fault) return expr;
    const cause = text.includes("\r") ? "The lines end in CR alone. Save the file with LF or CRLF." : fault.message;
    throw new Unreadable(`${name}: ${cause}`, at + fault.span.start);
  }
}

function strayLine(line: string, at: number): Unreadable {
  const [beforeValue = ""] = line.split(/[="]/, 1);
  const pasted = findInvisible(beforeValue);
  if (!pasted) return new Unreadable("Expected Name = value, or a blank line between ads.", at);
  return new Unreadable(pasted.message, at + toByteString(line.slice(0, pasted.span.start)).length);
}
