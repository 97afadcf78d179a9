import type { Source } from "../text/source";

export type Unreadable = "missing" | "folder" | "device" | "too-large" | "denied" | "outside";

/** The only way to the disk. Paths are absolute. */
export interface FileSystem {
  /** Gives the same `Source` for as long as the file is unchanged, so that it is parsed only once. */
  read(path: string): Source | Unreadable;
  /** The names of what is in a folder, other than folders. Nothing, if it cannot be listed. */
  list(folder: string): readonly string[] | undefined;
}

export const MAX_FILE_BYTES = 4 << 20;
