import { type FSWatcher, realpathSync, watch } from "node:fs";
import path from "node:path";

interface Watched {
  readonly watcher: FSWatcher;
  readonly names: Set<string>;
}

/** No file has this name. */
const ANY_NAME = "";

/**
 * Tells when files change, appear or go. Editors watch only their workspace, and a configuration reaches beyond it.
 * It watches folders, since saving a file often replaces it.
 */
export class Watcher {
  private readonly folders = new Map<string, Watched>();

  constructor(private readonly onChange: () => void) {}

  watchFile(file: string): void {
    if (path.dirname(file) !== file) this.add(path.dirname(file), path.basename(file));
  }

  /** A file that is reached by a link changes in another folder, and the link's own folder hears nothing of it. */
  watchTarget(file: string): void {
    try {
      this.watchFile(realpathSync.native(file));
    } catch {
      // It is not there, and `watchFile` tells when it comes.
    }
  }

  watchFolder(folder: string): void {
    this.add(folder, ANY_NAME);
    this.watchFile(folder);
  }

  clear(): void {
    for (const { watcher } of this.folders.values()) watcher.close();
    this.folders.clear();
  }

  private add(folder: string, name: string): void {
    const watched = this.folders.get(folder) ?? this.open(folder);
    // A folder that is not there yet shows in its parent when it comes.
    if (watched) watched.names.add(name);
    else this.watchFile(folder);
  }

  private open(folder: string): Watched | undefined {
    const names = new Set<string>();
    try {
      const watcher = watch(folder, { persistent: false }, (_event, name) => {
        if (name === null || names.has(name) || names.has(ANY_NAME)) this.onChange();
      });
      // The folder has gone, on Windows.
      watcher.on("error", this.onChange);
      this.folders.set(folder, { watcher, names });
      return { watcher, names };
    } catch {
      return undefined;
    }
  }
}
