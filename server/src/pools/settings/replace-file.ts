import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import path from "node:path";

/** Whoever reads the file sees the old bytes or the new. A link to it stays a link, and it keeps its mode and owner. */
export function replaceFile(file: string, bytes: Uint8Array): void {
  const exists = fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  const target = exists ? fs.realpathSync(file) : file;
  // Renaming would succeed on a file that was made read-only on purpose.
  if (exists) fs.accessSync(target, fs.constants.W_OK);
  else fs.mkdirSync(path.dirname(target), { recursive: true });

  const draft = `${target}.${randomUUID()}`;
  try {
    fs.writeFileSync(draft, bytes, { flag: "wx", flush: true });
    if (exists) {
      const { mode, uid, gid } = fs.statSync(target);
      fs.chmodSync(draft, mode);
      if (process.getuid?.() === 0) fs.chownSync(draft, uid, gid);
    }
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
