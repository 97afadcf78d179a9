import path from "node:path";
import type { FileSystem } from "./files";

/** Where reading begins. With a root it is a whole configuration; otherwise any other file may set anything. */
export interface Tree {
  readonly root?: string;
  /** Without a root: a `config.d`, read as HTCondor would. */
  readonly directory?: string;
  /** The file of interest. It is read in any case, and chosen where a path depends on the machine. */
  readonly focus?: string;
}

const ROOT_NAME = "condor_config";
/** As in `hosts/rack1/node7/local.conf`. */
const LEVELS_UP = 4;

/** The trees that a file might belong to, the likeliest first. Roles that stand side by side each have their own. */
export function* treesAround(file: string, files: FileSystem): Generator<Tree, void> {
  let folder = path.dirname(file);
  for (let level = 0; level < LEVELS_UP; level++, folder = path.dirname(folder)) {
    const root = path.join(folder, ROOT_NAME);
    if (typeof files.read(root) !== "string") yield { root, focus: file };
    if (folder === path.dirname(folder)) break;
  }
  if (path.basename(path.dirname(file)) === "config.d") yield { directory: path.dirname(file), focus: file };
}
