import path from "node:path";
import { NEWEST, parseRelease } from "../../server/src/catalog/release";
import { Configuration } from "../../server/src/config/configuration";
import { decodeFile } from "../../server/src/text/decode";

export const HOME = "/etc/condor";

/** One text is a lone fragment. Several are given by their paths under /etc/condor, or by absolute ones. */
export const filesOf = (example) => (typeof example === "string" ? { "fragment.conf": example } : example);

export function memoryFiles(texts) {
  const sources = new Map(
    Object.entries(texts).map(([name, text]) => {
      const file = path.resolve(HOME, name);
      return [file, { path: file, ...decodeFile(Buffer.from(text)) }];
    }),
  );
  return {
    read: (file) => sources.get(file) ?? (file.startsWith("/dev/") ? "device" : "missing"),
    list(folder) {
      const names = [...sources.keys()]
        .filter((file) => path.dirname(file) === folder)
        .map((file) => path.basename(file));
      return names.length > 0 ? names : undefined;
    },
  };
}

/** The configuration around `focus`, or around the first file. The other options are its surroundings. */
export function configurationOf(example, { release, focus, ...surroundings } = {}) {
  const texts = filesOf(example);
  const host = { release: release ? parseRelease(release) : NEWEST, now: () => 0, utcOffset: () => 0, random: () => 0 };
  const file = path.resolve(HOME, focus ?? Object.keys(texts)[0]);
  return Configuration.around(file, { files: memoryFiles(texts), host, ...surroundings });
}
