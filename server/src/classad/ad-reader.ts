/** Reads a dump of ads, chunk by chunk, in any of the forms that HTCondor's tools print. */
import { Buffer } from "node:buffer";
import { asBuffer, encodeUtf8 } from "../text/bytes";
import { detectEncoding } from "../text/decode";
import type { ClassAd } from "./ad";
import { JsonFormat, NewFormat } from "./dump/bracketed-formats";
import { countLines, type Format, NEWLINE, type ReadOptions, Unreadable } from "./dump/format";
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
const CHUNK_BYTES = 1 << 20;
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
  /** What has not been read yet. */
  private pending: Buffer = Buffer.alloc(0);
  /** Holds `pending`, chunk after chunk. Fresh memory for each would cost more than the copying. */
  private store: Buffer = Buffer.alloc(0);
  /** An unfinished ad is looked at again only when there is twice as much of it. */
  private enough = ENOUGH_TO_TELL;
  private line = 1;
  private offset = 0;

  constructor(private readonly options: ReadOptions = {}) {}

  /** Whether the positions that a visitor is given are those in the input. */
  get hasOffsets(): boolean {
    return this.utf16 === undefined;
  }

  /** The bytes are copied, so the caller may use its buffer again. */
  push(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) this.take(bytes.subarray(at, at + CHUNK_BYTES));
  }

  end(): ClassAd[] {
    const format = this.readWholeAds();
    this.locatingFaults(() => format.finish(this.pending));
    return format.ads;
  }

  private take(chunk: Uint8Array): void {
    this.append(this.asUtf8(chunk));
    if (this.pending.length < this.enough) return;
    this.readWholeAds();
    this.enough = 2 * this.pending.length;
    if (this.pending.length > MAX_AD_BYTES) {
      throw new DumpError(`This ad is larger than ${MAX_AD_BYTES >> 20} MiB. Is this a dump of ads?`, this.line, 1);
    }
  }

  private append(bytes: Buffer): void {
    const length = this.pending.length + bytes.length;
    if (length > this.store.length) this.store = Buffer.allocUnsafe(2 * length);
    bytes.copy(this.store, this.pending.copy(this.store));
    this.pending = this.store.subarray(0, length);
  }

  private readWholeAds(): Format {
    const format = (this.format ??= this.begin());
    format.offset = this.offset;
    const { bytes, lines } = this.locatingFaults(() => format.read(this.pending));
    this.line += lines;
    format.offset = this.offset += bytes;
    this.pending = this.pending.subarray(bytes);
    return format;
  }

  private asUtf8(chunk: Uint8Array): Buffer {
    return this.utf16 ? Buffer.from(this.utf16.decode(chunk, { stream: true })) : asBuffer(chunk);
  }

  private begin(): Format {
    const encoding = detectEncoding(this.pending);
    // PowerShell's `>` writes UTF-16.
    if (encoding === "utf-16le" || encoding === "utf-16be") this.utf16 = new TextDecoder(encoding);
    this.offset = encoding === "utf-8-bom" ? 3 : 0;
    this.pending = this.asUtf8(this.pending.subarray(this.offset));

    const head = this.pending.toString("latin1", 0, ENOUGH_TO_TELL);
    if (/^\s*<(?:\?xml|classads)/.test(head))
      throw new DumpError("This is XML, which Poolkeeper does not read. Record it with -long or -json.", 1, 1);
    if (/^\s*(?:\[\s*(?:\{|\]|$)|\{\s*")/.test(head)) return new JsonFormat(this.options);
    return /^\s*(?:[[{]|\/[/*])/.test(head) ? new NewFormat(this.options) : new LongFormat(this.options);
  }

  private locatingFaults<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const before = this.pending.subarray(0, error.at);
      const line = this.line + countLines(before, before.length);
      throw new DumpError(error.message, line, before.length - before.lastIndexOf(NEWLINE));
    }
  }
}
