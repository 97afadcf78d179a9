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
    const saved = isOnDisk(path) ? this.disk.read(path) : "missing";
    const open = this.open.get(path);
    if (!open) return saved;
    if (open.text.length > MAX_FILE_BYTES) return "too-large";
    // An editor hides a byte-order mark, and keeps it when it saves.
    const encoding = typeof saved === "string" ? undefined : saved.encoding;
    const source = open.encoding === encoding ? open : { ...open, encoding };
    this.open.set(path, source);
    return source;
  }

  list(folder: string): readonly string[] | undefined {
    return this.disk.list(folder);
  }
}
