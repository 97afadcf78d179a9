/** Reads a dump of ads, chunk by chunk, in any of the forms that HTCondor's tools print. */
import { Buffer } from "node:buffer";
import { asBuffer, encodeUtf8 } from "../text/bytes";
import { detectEncoding } from "../text/decode";
import type { ClassAd } from "./ad";
import { JsonFormat, NewFormat } from "./dump/bracketed-formats";
import { type Format, type ReadOptions, Unreadable } from "./dump/format";
import { LongFormat } from "./dump/long-format";

/** Why a dump cannot be read whole. A part is never given instead: it would pass for a smaller pool. */
export class DumpError extends Error {
  constructor(
    message: string,
    /** From 1. */
    readonly line: number,
    /** In bytes, from 1. */
    readonly column: number,
  ) {
    super(message);
  }
}

const MAX_AD_BYTES = 16 << 20;
/** Small enough that the text of a chunk is garbage before it is ever moved. */
const CHUNK_BYTES = 96 << 10;
const ENOUGH_TO_TELL = 4096;

export function readAds(input: Uint8Array | string, options: ReadOptions = {}): ClassAd[] {
  const reader = new AdReader(options);
  reader.push(typeof input === "string" ? encodeUtf8(input) : input);
  return reader.end();
}

/** `push` and `end` throw `DumpError`. */
export class AdReader {
  private format: Format | undefined;
  private utf16: InstanceType<typeof TextDecoder> | undefined;
  /** What has not been read yet, with one character a byte. */
  private pending = "";
  /** An unfinished ad is looked at again only when there is twice as much of it. */
  private enough = ENOUGH_TO_TELL;
  private line = 1;

  constructor(private readonly options: ReadOptions = {}) {}

  push(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) this.take(bytes.subarray(at, at + CHUNK_BYTES));
  }

  end(): ClassAd[] {
    const format = this.readWholeAds();
    this.locatingFaults(() => format.finish(this.pending));
    return format.ads;
  }

  private take(chunk: Uint8Array): void {
    this.pending += this.toByteString(chunk);
    if (this.pending.length < this.enough) return;
    this.readWholeAds();
    this.enough = 2 * this.pending.length;
    if (this.pending.length > MAX_AD_BYTES) {
      throw new DumpError(`This ad is larger than ${MAX_AD_BYTES >> 20} MiB. Is this a dump of ads?`, this.line, 1);
    }
  }

  private readWholeAds(): Format {
    const format = (this.format ??= this.begin());
    const used = this.locatingFaults(() => format.read(this.pending));
    this.line += countLines(this.pending, used);
    this.pending = this.pending.slice(used);
    return format;
  }

  private toByteString(chunk: Uint8Array): string {
    return (this.utf16 ? Buffer.from(this.utf16.decode(chunk, { stream: true })) : asBuffer(chunk)).toString("latin1");
  }

  private begin(): Format {
    const head = Buffer.from(this.pending, "latin1");
    const encoding = detectEncoding(head);
    // PowerShell's `>` writes UTF-16.
    if (encoding === "utf-16le" || encoding === "utf-16be") this.utf16 = new TextDecoder(encoding);
    this.pending = this.toByteString(encoding === "utf-8-bom" ? head.subarray(3) : head);

    if (/^\s*(?:\[\s*(?:\{|\]|$)|\{\s*")/.test(this.pending)) return new JsonFormat(this.options);
    return /^\s*(?:[[{]|\/[/*])/.test(this.pending) ? new NewFormat(this.options) : new LongFormat(this.options);
  }

  private locatingFaults<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const before = this.pending.slice(0, error.at);
      throw new DumpError(
        error.message,
        this.line + countLines(before, before.length),
        before.length - before.lastIndexOf("\n"),
      );
    }
  }
}

function countLines(text: string, end: number): number {
  let lines = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}
