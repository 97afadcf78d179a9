// Usage: node test/catalog/generate.mjs HTCONDOR_GIT_DIR
// Writes the catalogue's facts about knobs, defaults and templates from HTCondor's release tags.
import { writeFileSync } from "node:fs";
import { histories } from "./history.mjs";
import { knobFacts } from "./knob-facts.mjs";
import { defaultOf, parseTable, TABLE_PATH } from "./parameter-table.mjs";
import { openRepository } from "./repository.mjs";
import { sourceSurvey } from "./sources.mjs";

/** One entry a line, in order, so that a new release makes a small diff. */
function write(file, entries) {
  const lines = entries
    .toSorted(([a], [b]) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1))
    .map(([name, facts]) => `  ${JSON.stringify(name)}: ${JSON.stringify(facts)}`);
  writeFileSync(new URL(`../../server/src/catalog/data/${file}`, import.meta.url), `{\n${lines.join(",\n")}\n}\n`);
  console.log(`${file}: ${lines.length} entries`);
}

/** The manual writes a template as `Name(arguments)<CATEGORY>`. */
const anchorOf = (definition) => definition.replace(/^(\w+).*<(\w+)>$/, "$2:$1").toUpperCase();

const [directory] = process.argv.slice(2);
if (!directory) {
  console.error("Usage: node test/catalog/generate.mjs HTCONDOR_GIT_DIR");
  process.exit(2);
}

const repository = openRepository(directory);
const survey = sourceSurvey(repository);
const releases = repository.releases.map((release) => ({
  ...release,
  ...parseTable(repository.read(release.tag, TABLE_PATH)),
}));

const defaults = histories(releases, ({ parameters }) => parameters.map((entry) => [entry.name, defaultOf(entry)]));
const texts = histories(releases, ({ templates }) => templates.map(({ name, lines }) => [name, lines]));
const anchors = survey(releases.at(-1).tag).flatMap(({ templates }) => templates.map(anchorOf));
const templates = texts.map(([name, text]) => [name, { documented: anchors.includes(name.toUpperCase()), text }]);

write("defaults.json", defaults);
write("templates.json", templates);
write("knobs.json", knobFacts(releases, survey));
