import type { Buffer } from "node:buffer";
import type { Release } from "../../catalog/release";
import { ClassAd, Columns, type Entry } from "../ad";
import type { Expr } from "../ast";
import type { Projection } from "./projection";

export interface ReadOptions {
  /** Without one, every attribute is kept. */
  readonly projection?: Projection;
  readonly release?: Release;
  /** Is given each ad, which is then not kept. */
  readonly visit?: Visitor;
}

/** `start` and `end` count bytes from the start of the input, unless that is in UTF-16. */
export type Visitor = (ad: ClassAd, start: number, end: number) => void;

/** Ends the reading. `at` is an offset in the bytes that the format was given. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}

export const NEWLINE = 10;

export const CUT_SHORT =
  "The dump ends in the middle of an ad, so it was cut short and ads are missing. Record it again.";

export interface Cell {
  readonly name: string;
  readonly expr: Expr;
  /** Absent while the name is rare. */
  column?: number;
}

/** Some attributes, such as names and addresses, never repeat. Remembering more of them would only cost. */
const VALUES_KEPT = 4000;

/** One attribute's values, by their text. Most recur throughout a pool, and are parsed, stored and compiled once. */
export class Values {
  /** An integer's text may be given as the number, which is cheaper to look up. */
  latestText: string | number = "";
  latest: Cell | undefined;
  private known: Map<string | number, Cell> | undefined;

  get(text: string | number): Cell | undefined {
    const cell = text === this.latestText ? this.latest : this.known?.get(text);
    return cell && this.use(text, cell);
  }

  add(text: string | number, cell: Cell): Cell {
    // Most attributes have one value, and need no map.
    if (this.latest) this.known ??= new Map([[this.latestText, this.latest]]);
    if (this.known && this.known.size < VALUES_KEPT) this.known.set(text, cell);
    return this.use(text, cell);
  }

  private use(text: string | number, cell: Cell): Cell {
    this.latestText = text;
    return (this.latest = cell);
  }
}

/** How much of the input was whole ads. */
export interface Progress {
  readonly bytes: number;
  readonly lines: number;
}

/** A name that the first ad lacks gets a column once this many have had it. */
const COMMON = 20;

/** One of the forms in which ads are written. */
export abstract class Format {
  readonly ads: ClassAd[] = [];
  /** How much of the input came before the bytes that are being read. */
  offset = 0;
  protected count = 0;
  private readonly columns = new Columns();
  private readonly sightings = new Map<string, number>();

  constructor(protected readonly options: ReadOptions) {}

  /** Takes the whole ads that `bytes` begins with. The rest is given again, with more. */
  abstract read(bytes: Buffer): Progress;

  /** Takes what is left at the end of the input. */
  abstract finish(bytes: Buffer): void;

  protected newCell(name: string, expr: Expr): Cell {
    this.options.projection?.include(expr);
    return { name, expr, column: this.columns.find(name) };
  }

  protected addAd(attributes: readonly Cell[], start: number, end: number): void {
    const cells = new Array<Expr | undefined>(this.columns.names.length);
    let rare: Map<string, Entry> | undefined;
    for (const cell of attributes) {
      const { name, expr } = cell;
      cell.column ??= this.isCommon(name) ? this.columns.add(name) : undefined;
      if (cell.column === undefined) (rare ??= new Map()).set(name.toLowerCase(), [name, expr]);
      else cells[cell.column] = expr;
    }
    const ad = new ClassAd(this.columns, cells, rare);
    this.count++;
    if (this.options.visit) this.options.visit(ad, this.offset + start, this.offset + end);
    else this.ads.push(ad);
  }

  private isCommon(name: string): boolean {
    if (this.count === 0 || this.columns.find(name) !== undefined) return true;
    const sightings = (this.sightings.get(name) ?? 0) + 1;
    this.sightings.set(name, sightings);
    return sightings >= COMMON;
  }
}

export function countLines(bytes: Buffer, end: number): number {
  let lines = 0;
  for (let at = 0; at < end; at++) if (bytes[at] === NEWLINE) lines++;
  return lines;
}
