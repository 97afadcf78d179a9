import { open } from "node:fs/promises";
import type { ClassAd } from "../classad/ad";
import { AdReader, DumpError } from "../classad/ad-reader";
import type { ReadOptions } from "../classad/dump/format";
import { UserError } from "../text/errors";
import { cannotRead } from "./file-error";

const READ_BYTES = 1 << 20;

/** Bytes of a file that are whole ads. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

interface ScanOptions {
  /** In the order of the file. Without them, all of it. */
  readonly ranges?: readonly Range[];
  /** Ends the reading early. */
  readonly enough?: () => boolean;
  readonly signal?: AbortSignal;
}

/** Reads a file or a pipe of any size, without holding its text. */
export async function readAdFile(path: string, options: ReadOptions = {}): Promise<ClassAd[]> {
  return (await scanAdFile(path, options)).ads;
}

export async function scanAdFile(
  path: string,
  options: ReadOptions,
  { ranges, enough, signal }: ScanOptions = {},
): Promise<{ ads: ClassAd[]; hasOffsets: boolean }> {
  const reader = new AdReader(options);
  try {
    for await (const chunk of ranges ? chunksAt(path, ranges) : chunksOf(path)) {
      signal?.throwIfAborted();
      reader.push(chunk);
      if (enough?.()) return { ads: [], hasOffsets: reader.hasOffsets };
    }
    return { ads: reader.end(), hasOffsets: reader.hasOffsets };
  } catch (error) {
    if (error instanceof DumpError) {
      // The lines of a range are not those of the file.
      const place = ranges ? path : `${path}:${error.line}:${error.column}`;
      throw new UserError(`${place}: ${error.message}`);
    }
    throw cannotRead(path, error);
  }
}

/** One buffer is filled while the other is used. Each chunk is good until the next is asked for. */
async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  try {
    let spare = Buffer.allocUnsafe(READ_BYTES);
    let { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(READ_BYTES));
    while (bytesRead > 0) {
      const next = file.read(spare);
      // The caller may leave before it is awaited.
      next.catch(() => undefined);
      yield buffer.subarray(0, bytesRead);
      spare = buffer;
      ({ buffer, bytesRead } = await next);
    }
  } finally {
    await file.close();
  }
}

/** Ranges that lie close together cost one read. Each chunk is good until the next is asked for. */
async function* chunksAt(path: string, ranges: readonly Range[]): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  try {
    const buffer = Buffer.allocUnsafe(READ_BYTES);
    let held = { start: 0, end: 0 };
    for (const { start, end } of ranges) {
      for (let at = start; at < end; at = held.end) {
        if (at >= held.end) held = { start: at, end: at + (await file.read(buffer, 0, READ_BYTES, at)).bytesRead };
        // The file's last ad may lack its blank line.
        if (held.end === at) break;
        yield buffer.subarray(at - held.start, Math.min(end, held.end) - held.start);
      }
    }
    yield Buffer.from("\n\n");
  } finally {
    await file.close();
  }
}

export async function readOneAd(path: string, options?: ReadOptions): Promise<ClassAd> {
  const [ad, ...more] = await readAdFile(path, options);
  if (ad && more.length === 0) return ad;
  const cause = ad ? `${more.length + 1} ads` : "no ad";
  throw new UserError(
    `${path} holds ${cause}. Give a file with one, as condor_q -long ID or condor_status -long NAME prints.`,
  );
}
