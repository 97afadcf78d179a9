/** The start of a line in a `-long` dump, such as `Memory = `. */
import { Buffer } from "node:buffer";
import { Values } from "./format";

const HEAD = /^[ \t]*([A-Za-z_][\w.]*)[ \t]*=[ \t]*/;
const HEADS_KEPT = 50_000;

export class Head {
  /** The head that followed this one last time. The tools print every ad in one order, so it nearly always does again. */
  private next: Head | undefined;
  /** The one that followed it before that, for an attribute that only some ads have. */
  private other: Head | undefined;
  /** Whether the projection has the name, and how large the projection was then. */
  wanted = { yes: true, asOf: -1 };
  readonly values = new Values();
  readonly length: number;
  /** The text, four bytes at a time. The last word overlaps the one before. */
  private readonly words: number[] = [];

  constructor(
    readonly name: string,
    bytes: Buffer,
  ) {
    this.length = bytes.length;
    for (let at = 0; at < bytes.length && bytes.length >= 4; at += 4) {
      this.words.push(bytes.readInt32LE(Math.min(at, bytes.length - 4)));
    }
  }

  /** The head of the line at `start`, if it is one that has followed this one before. */
  follower(view: DataView, start: number, limit: number): Head | undefined {
    const { next, other } = this;
    if (next?.isAt(view, start, limit)) return next;
    return other?.isAt(view, start, limit) ? other : undefined;
  }

  learn(follower: Head | undefined): void {
    [this.next, this.other] = [follower, this.next];
  }

  private isAt(view: DataView, start: number, limit: number): boolean {
    const { words, length } = this;
    const last = words.length - 1;
    if (last < 0 || start + length > limit) return false;
    for (let index = 0; index < last; index++) {
      if (view.getInt32(start + 4 * index, true) !== words[index]) return false;
    }
    return view.getInt32(start + length - 4, true) === words[last];
  }
}

export class Heads {
  private readonly known = new Map<string, Head>();

  /** Nothing, if the line is no assignment. */
  of(line: string): Head | undefined {
    const [text, name] = HEAD.exec(line) ?? [];
    if (text === undefined || name === undefined) return undefined;
    let head = this.known.get(text);
    if (!head) {
      if (this.known.size >= HEADS_KEPT) this.known.clear();
      this.known.set(text, (head = new Head(name, Buffer.from(text))));
    }
    return head;
  }
}
