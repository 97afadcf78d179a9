import { type FileSystem, MAX_FILE_BYTES, type Unreadable } from "../config/files";
import { isOnDisk } from "../editor";
import type { Source } from "../text/source";

/** The editor's open documents, laid over the disk. */
export class Overlay implements FileSystem {
  private readonly open = new Map<string, Source>();

  constructor(private readonly disk: FileSystem) {}

  set(path: string, text: string): void {
    this.open.set(path, { path, text });
  }

  delete(path: string): void {
    this.open.delete(path);
  }

  paths(): string[] {
    return [...this.open.keys()];
  }

  read(path: string): Source | Unreadable {
    const open = this.readOpen(path);
    return open ? (open.text.length > MAX_FILE_BYTES ? "too-large" : open) : this.readSaved(path);
  }

  /** Of any size. Nothing, if it is not open. */
  readOpen(path: string): Source | undefined {
    const open = this.open.get(path);
    if (!open) return undefined;
    // An editor hides a byte-order mark, and keeps it when it saves.
    const saved = this.readSaved(path);
    const encoding = typeof saved === "string" ? undefined : saved.encoding;
    const source = open.encoding === encoding ? open : { ...open, encoding };
    this.open.set(path, source);
    return source;
  }

  list(folder: string): readonly string[] | undefined {
    return this.disk.list(folder);
  }

  private readSaved(path: string): Source | Unreadable {
    return isOnDisk(path) ? this.disk.read(path) : "missing";
  }
}
