import { createReadStream } from "node:fs";
import type { ClassAd } from "../classad/ad";
import { AdReader, DumpError } from "../classad/ad-reader";
import type { ReadOptions } from "../classad/dump/format";
import { UserError } from "../text/errors";
import { cannotRead } from "./file-error";

const READ_BYTES = 1 << 20;

/** Reads a file or a pipe of any size, without holding its text. */
export async function readAdFile(path: string, options?: ReadOptions): Promise<ClassAd[]> {
  const reader = new AdReader(options);
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: READ_BYTES })) reader.push(chunk as Buffer);
    return reader.end();
  } catch (error) {
    if (error instanceof DumpError) throw new UserError(`${path}:${error.line}:${error.column}: ${error.message}`);
    throw cannotRead(path, error);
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
