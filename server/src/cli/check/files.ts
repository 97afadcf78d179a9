import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UsageError } from "../../text/errors";

/** A named file is checked whatever it is called. In a folder, only files with HTCondor's names are. */
export function filesToCheck(paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
    const files = configFilesUnder(path);
    if (files.length > 0) return files;
    throw new UsageError(`${path} holds no condor_config and no config.d. Name the files to check.`);
  });
}

function configFilesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return configFilesUnder(path);
      return entry.name.includes("condor_config") || basename(dirname(resolve(path))) === "config.d" ? path : [];
    });
}
