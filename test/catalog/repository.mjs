// HTCondor's releases, read from its git directory without checking any of them out.
import { execFileSync } from "node:child_process";

const OLDEST = "8.8.0";
const NEWEST = "25.7.2";
const compare = (a, b) => a.localeCompare(b, "en", { numeric: true });
const seriesOf = (version) => version.replace(/\.\d+$/, "");

/** The first release of 24.0 was 24.0.1. Whoever asks about "24.0" means that one, not the last of 23. */
function startAtZero({ tag, version }, index, all) {
  const first = index === 0 || seriesOf(all[index - 1].version) !== seriesOf(version);
  return { tag, version: first ? `${seriesOf(version)}.0` : version };
}

export function openRepository(directory) {
  const git = (args, input) =>
    execFileSync("git", ["-C", directory, ...args], { input, encoding: "latin1", maxBuffer: 2 ** 29 });

  /** Oldest first. Patch releases count, since knobs are carried back into the long-term series. */
  const releases = git(["tag"])
    .split("\n")
    .filter((tag) => /^v\d+[._]\d+[._]\d+$/i.test(tag))
    .map((tag) => ({ tag, version: tag.slice(1).replaceAll("_", ".") }))
    .filter(({ version }) => compare(version, OLDEST) >= 0 && compare(version, NEWEST) <= 0)
    .sort((a, b) => compare(a.version, b.version))
    .map(startAtZero);

  const read = (tag, path) => git(["show", `${tag}:${path}`]);

  const list = (tag) =>
    [...git(["ls-tree", "-r", tag]).matchAll(/^\d+ blob (\w+)\t(.*)$/gm)].map(([, id, path]) => ({ id, path }));

  /** The contents of many files, by their ids. */
  function* contents(ids) {
    for (let start = 0; start < ids.length; start += 1000) {
      const output = git(["cat-file", "--batch"], `${ids.slice(start, start + 1000).join("\n")}\n`);
      for (let at = 0; at < output.length;) {
        const body = output.indexOf("\n", at) + 1;
        const [id, , size] = output.slice(at, body - 1).split(" ");
        // Passing over a file would make its knobs look removed.
        if (size === undefined) throw new Error(`${directory} lacks the file ${id}.`);
        at = body + Number(size) + 1;
        yield [id, output.slice(body, at - 1)];
      }
    }
  }

  return { releases, read, list, contents };
}
