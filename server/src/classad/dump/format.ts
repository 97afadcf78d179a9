import { Buffer } from "node:buffer";
import type { Release } from "../../catalog/release";
import { decodeUtf8 } from "../../text/bytes";
import { type ClassAd, Columns } from "../ad";
import type { Expr } from "../ast";
import type { Projection } from "./projection";

export interface ReadOptions {
  /** Without one, every attribute is kept. */
  readonly projection?: Projection;
  readonly release?: Release;
}

/** Ends the reading. `at` is an offset in the text that the format was given. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}

export const CUT_SHORT =
  "The dump ends in the middle of an ad, so it was cut short and ads are missing. Record it again.";

export interface Cell {
  readonly column: number;
  readonly expr: Expr;
}

/** Values that occur once, such as names and addresses, would otherwise be remembered for ever. */
const CELLS_KEPT = 50_000;

/** One of the forms in which ads are written. Its text has one character a byte, since few need decoding. */
export abstract class Format {
  readonly ads: ClassAd[] = [];
  protected readonly columns = new Columns();
  private readonly cells = new Map<string, Cell>();

  constructor(protected readonly options: ReadOptions) {}

  /** Takes the whole ads that `text` begins with. Returns where the rest begins, which is given again with more. */
  abstract read(text: string): number;

  /** Takes what is left at the end of the input. */
  abstract finish(text: string): void;

  /** Most of a pool's attributes are the same in every ad. Each is parsed, stored and compiled once. */
  protected recall(key: string): Cell | undefined {
    return this.cells.get(key);
  }

  protected remember(key: string, name: string, expr: Expr): Cell {
    if (this.cells.size >= CELLS_KEPT) this.cells.clear();
    const cell = { column: this.columns.add(name), expr };
    this.cells.set(key, cell);
    this.options.projection?.include(expr);
    return cell;
  }
}

/** Decodes into a string of its own. A mere slice would keep the whole chunk that it came from alive. */
export function decodeCopy(bytes: string): string {
  return decodeUtf8(Buffer.from(bytes, "latin1"));
}
