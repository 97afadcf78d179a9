import { type Dirent, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { languageOf } from "../../editor/recognise";
import type { Language } from "../../rules";
import { UsageError, UserError } from "../../text/errors";
import { Disk, isFolder } from "../../tools/disk";
import { cannotRead } from "../../tools/file-error";
import { readableFile } from "../input";
import { complain } from "../output";

export interface Wanted {
  /** As the user wrote it, or from the folder that they wrote. */
  readonly name: string;
  readonly language: Language;
  /** The folder in which it was found, if it was not named. */
  readonly foundIn?: string;
}

/** The last two hold a pool's secrets. */
const NEVER_SEARCHED = /^\.|^(?:node_modules|passwords\.d|tokens\.d)$/;

/** A named file is checked whatever it is called. In a folder, only those that look like HTCondor's are. */
export function filesToCheck(paths: readonly string[], language: Language | undefined): Wanted[] {
  return paths.flatMap((path): Wanted[] => {
    if (!readableFile(path).isDirectory()) return [{ name: path, language: language ?? recognise(path) ?? "config" }];
    const files = ourFilesUnder(path).filter((file) => (language ?? file.language) === file.language);
    if (files.length > 0) return files.map((file) => ({ ...file, foundIn: path }));
    throw new UsageError(`${path} holds no file of HTCondor's. Name the files to check.`);
  });
}

function ourFilesUnder(folder: string): Wanted[] {
  return entriesOf(folder)
    .filter(({ name }) => !NEVER_SEARCHED.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return ourFilesUnder(path);
      // HTCondor passes over a link to a folder, and to follow one could lead in a circle.
      if (entry.isSymbolicLink() && isFolder(path)) return [];
      const language = recognise(path);
      return language ? { name: path, language } : [];
    });
}

function recognise(path: string): Language | undefined {
  let text: string | undefined;
  const read = () => {
    const source = new Disk().read(resolve(path));
    return typeof source === "string" ? "" : source.text;
  };
  return languageOf(resolve(path), () => (text ??= read()));
}

/** A folder that only root may list does not stop the search. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    const refusal = cannotRead(folder, error);
    if (!(refusal instanceof UserError)) throw error;
    complain(`${refusal.message} It is passed over.`);
    return [];
  }
}
