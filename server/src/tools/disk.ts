import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { type FileSystem, MAX_FILE_BYTES, type Unreadable } from "../config/files";
import { isInside } from "../config/paths";
import { decodeFile } from "../text/decode";
import type { Source } from "../text/source";

/** Configuration files on this machine. It never opens a device or a pipe. */
export class Disk implements FileSystem {
  private readonly known = new Map<string, { readonly stamp: string; readonly source: Source }>();

  /** With `within`, nothing outside those folders is read, even through a link. */
  constructor(private readonly within?: readonly string[]) {}

  read(path: string): Source | Unreadable {
    try {
      if (!this.mayRead(path)) return "outside";
      const stats = statSync(path);
      if (!stats.isFile()) return stats.isDirectory() ? "folder" : "device";
      if (stats.size > MAX_FILE_BYTES) return "too-large";
      const stamp = `${stats.ino} ${stats.ctimeMs} ${stats.size}`;
      let entry = this.known.get(path);
      // What is in /proc claims to be empty, and some of it never ends.
      if (entry?.stamp !== stamp)
        entry = { stamp, source: { path, ...decodeFile(stats.size === 0 ? Buffer.of() : readFileSync(path)) } };
      this.known.set(path, entry);
      return entry.source;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return code === "ENOENT" || code === "ENOTDIR" || code === "ELOOP" ? "missing" : "denied";
    }
  }

  list(folder: string): readonly string[] | undefined {
    try {
      if (!this.mayRead(folder)) return undefined;
      const entries = readdirSync(folder, { withFileTypes: true });
      return entries
        .filter((entry) => !entry.isDirectory() && !(entry.isSymbolicLink() && isFolder(`${folder}/${entry.name}`)))
        .map(({ name }) => name);
    } catch {
      return undefined;
    }
  }

  private mayRead(path: string): boolean {
    if (!this.within) return true;
    // Asked of the name first, so that not even the existence of a file outside is found out.
    const inside = (file: string, resolve: (folder: string) => string) =>
      this.within?.some((folder) => isInside(resolve(folder), file));
    return (
      inside(path, (folder) => folder) === true && inside(realpathSync(path), (folder) => realpathSync(folder)) === true
    );
  }
}

/** A link that leads nowhere, or in a circle, must not hide the files beside it. */
export function isFolder(link: string): boolean {
  try {
    return statSync(link).isDirectory();
  } catch {
    return false;
  }
}
