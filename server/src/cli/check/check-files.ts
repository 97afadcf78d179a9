import path from "node:path";
import { Configuration } from "../../config/configuration";
import type { Surroundings } from "../../config/model";
import { isInside } from "../../config/paths";
import type { Language } from "../../rules";
import { checkAdFile } from "../../rules/ads";
import { type CheckSettings, checkConfiguration } from "../../rules/config";
import type { Diagnostic } from "../../rules/rule";
import { checkSubmit } from "../../rules/submit";
import { SubmitDescription } from "../../submit/description";
import { readSource } from "../input";
import type { Wanted } from "./files";

export interface Checked {
  readonly diagnostics: readonly Diagnostic[];
  readonly files: number;
  /** A file's path in the user's own terms. */
  readonly nameOf: (file: string) => string;
}

/** A dump is held whole as one string, which has a limit too. */
const LARGEST_AD_FILE = 400 << 20;

/** Judges a configuration file within its tree, and each tree once. */
export function checkFiles(
  wanted: readonly Wanted[],
  surroundings: Surroundings,
  options: CheckSettings & { readonly standalone?: boolean },
): Checked {
  const names = new Map(wanted.map(({ name }) => [path.resolve(name), name]));
  const folders = [...new Set(wanted.flatMap(({ foundIn }) => foundIn ?? []))].map((folder) => path.resolve(folder));
  // A file that a tree includes is checked too, whatever it is called, if it lies in a folder that was asked for.
  const isWanted = (file: string) => names.has(file) || folders.some((folder) => isInside(folder, file));
  const covered = new Set<string>();
  const diagnostics = new Map<string, Diagnostic>();

  function check(file: string, language: Language): Diagnostic[] {
    const { host, files } = surroundings;
    if (language === "classad") {
      return checkAdFile(readSource(file, LARGEST_AD_FILE), host.release, options, { whole: true });
    }
    if (language === "submit") {
      const description = new SubmitDescription(readSource(file), {
        host,
        files: options.standalone ? undefined : files,
      });
      return checkSubmit(description, options);
    }
    const configuration = options.standalone
      ? new Configuration({ focus: file }, surroundings)
      : Configuration.around(file, surroundings);
    for (const { source } of configuration.reading.files) if (isWanted(source.path)) covered.add(source.path);
    return checkConfiguration(configuration, options);
  }

  for (const { name, language } of wanted) {
    const file = path.resolve(name);
    if (covered.has(file)) continue;
    covered.add(file);
    // Hosts that share files have those files' findings in common. One may override a line that another dies of.
    for (const each of check(file, language)) {
      const key = `${each.source.path} ${each.span.start} ${each.code}`;
      const known = diagnostics.get(key);
      const isNews = !known || (each.severity === "error" && known.severity !== "error");
      if (isNews && isWanted(each.source.path)) diagnostics.set(key, each);
    }
  }
  const nameOf = (file: string) => names.get(file) ?? path.relative(".", file);
  return { diagnostics: [...diagnostics.values()], files: covered.size, nameOf };
}
