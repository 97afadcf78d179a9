import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import path from "node:path";
import { MAX_FILE_BYTES } from "../../config/files";
import { messageOf } from "../../pools/errors";
import { decodeUtf8 } from "../../text/bytes";
import { UserError } from "../../text/errors";
import { cannotRead } from "../../tools/file-error";
import type { Output } from "./outputs";

export interface Compared extends Output {
  /** What the folder has under that name, if anything. */
  readonly existing?: string;
}

export function stateOf({ text, existing }: Pick<Compared, "text" | "existing">): "new" | "same" | "differs" {
  if (existing === undefined) return "new";
  return existing === text ? "same" : "differs";
}

/** Only reads. The folder need not exist. */
export function compareWithFolder(folder: string, outputs: readonly Output[]): Compared[] {
  return outputs.map((output) => ({ ...output, existing: readExisting(folder, output.name) }));
}

/**
 * Writes all the files or none, and then does `last`, whose failure takes them back too.
 * A file is replaced only if it still is what it was compared with, since that is what the user agreed to lose.
 */
export function writeFolder(folder: string, files: readonly Compared[], last?: () => void): void {
  const undo: (() => void)[] = [];
  const setAside: string[] = [];

  function makeFolder(name: string): void {
    if (fs.existsSync(name)) return;
    makeFolder(path.dirname(name));
    fs.mkdirSync(name);
    undo.push(() => fs.rmdirSync(name));
  }

  function write({ name, text, mode, existing }: Compared): void {
    const file = path.resolve(folder, name);
    if (readExisting(folder, name) !== existing) throw new UserError(`${file} has changed meanwhile. Try again.`);
    if (existing === text) return;
    makeFolder(path.dirname(file));
    if (existing !== undefined) {
      const aside = `${file}.${randomUUID()}`;
      fs.renameSync(file, aside);
      setAside.push(aside);
      undo.push(() => fs.renameSync(aside, file));
    }
    // "wx" follows no link.
    const descriptor = fs.openSync(file, "wx", mode);
    undo.push(() => fs.rmSync(file));
    try {
      fs.writeFileSync(descriptor, text);
      fs.fchmodSync(descriptor, mode);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  try {
    files.forEach(write);
    last?.();
  } catch (error) {
    for (const step of undo.reverse()) step();
    const cure = error instanceof UserError ? "" : `Check the permissions and the free space of ${folder}.\n`;
    throw new UserError(`Nothing was written. ${cure}${messageOf(error)}`);
  }
  for (const aside of setAside) fs.rmSync(aside);
}

/** The folder itself may be a link, since the user named it. One within it could lead anywhere. */
function readExisting(folder: string, name: string): string | undefined {
  const file = path.join(folder, name);
  const inTheWay = (what: string) => new UserError(`${what}. Move it away, or choose another folder.`);
  try {
    let [at, stats] = [folder, fs.statSync(folder, { throwIfNoEntry: false })];
    for (const part of name.split("/")) {
      if (!stats) return undefined;
      if (!stats.isDirectory()) throw inTheWay(`${at} is not a folder`);
      at = path.join(at, part);
      stats = fs.lstatSync(at, { throwIfNoEntry: false });
      if (stats?.isSymbolicLink()) throw inTheWay(`${at} is a symbolic link, which could lead out of the folder`);
    }
    if (!stats) return undefined;
    if (!stats.isFile()) throw inTheWay(`${file} is not a regular file`);
    if (stats.size > MAX_FILE_BYTES) throw inTheWay(`${file} is too large to compare`);
    return decodeUtf8(fs.readFileSync(file));
  } catch (error) {
    throw cannotRead(file, error);
  }
}
