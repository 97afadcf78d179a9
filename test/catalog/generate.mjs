// Usage: node test/catalog/generate.mjs HTCONDOR_GIT_DIR
import { writeFileSync } from "node:fs";
import { histories } from "./history.mjs";
import { parseTable, TABLE_PATH } from "./parameter-table.mjs";
import { openRepository } from "./repository.mjs";

function write(file, entries) {
  const lines = entries
    .toSorted(([a], [b]) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1))
    .map(([name, facts]) => `  ${JSON.stringify(name)}: ${JSON.stringify(facts)}`);
  writeFileSync(new URL(`../../server/src/catalog/data/${file}`, import.meta.url), `{\n${lines.join(",\n")}\n}\n`);
}

const repository = openRepository(process.argv[2]);
const releases = repository.releases.map((release) => ({
  ...release,
  ...parseTable(repository.read(release.tag, TABLE_PATH)),
}));

write(
  "defaults.json",
  histories(releases, ({ parameters }) => parameters.map((it) => [it.name, it.default ?? ""])),
);
write(
  "templates.json",
  histories(releases, ({ templates }) => templates.map(({ name, lines }) => [name, lines])),
);
