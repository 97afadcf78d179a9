// Usage: node test/catalog/generate.mjs HTCONDOR_SOURCE_FOLDER
// Writes the catalogue's facts (names and defaults) from an unpacked HTCondor release.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [release] = process.argv.slice(2);
const read = (...path) => readFileSync(join(release, ...path), "utf8");
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const byName = (a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1);
const write = (name, text) => writeFileSync(new URL(`../../server/src/catalog/data/${name}`, import.meta.url), text);

const knobs = new Map();
for (const page of readdirSync(join(release, "docs/admin-manual/configuration"))) {
  for (const name of all(read("docs/admin-manual/configuration", page), /:macro-def:`([^`[]+)/g)) {
    if (!/^<\w+>$/.test(name)) knobs.set(name.toLowerCase(), { name });
  }
}
for (const section of read("src/condor_utils/param_info.in").split(/^(?=\[)/m)) {
  const name = /^\[(\w+)\]/.exec(section)?.[1];
  if (name) knobs.set(name.toLowerCase(), { name, default: /^default *= *(\S.*?)\s*$/m.exec(section)?.[1] });
}
const lines = [...knobs.values()]
  .sort((a, b) => byName(a.name, b.name))
  .map(({ name, ...facts }) => `  ${JSON.stringify(name)}: ${JSON.stringify(facts)}`);
write("knobs.json", `{\n${lines.join(",\n")}\n}\n`);

const attributes = ["machine", "job"].map((kind) => {
  const names = all(read(`docs/classad-attributes/${kind}-classad-attributes.rst`), /:classad-attribute-def:`(\w+)`/g);
  return [kind, [...new Set(names)].sort(byName)];
});
write("attributes.json", `${JSON.stringify(Object.fromEntries(attributes), undefined, 2)}\n`);
