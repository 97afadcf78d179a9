// Usage: node test/catalog/submit-commands.mjs HTCONDOR_GIT_DIR
// Writes each submit command's releases, other names and job attribute, from HTCondor's release tags.
import { writeFileSync } from "node:fs";
import { openRepository } from "./repository.mjs";

const SOURCES = [
  "src/condor_includes/condor_attributes.h",
  "src/condor_utils/submit_utils.h",
  "src/condor_utils/submit_utils.cpp",
  "src/condor_submit.V6/submit.cpp",
];
const MANUAL = "docs/man-pages/condor_submit.rst";
const OUTPUT = new URL("../../server/src/catalog/data/submit-facts.json", import.meta.url);

const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)')|\/\/.*|\/\*[^]*?\*\//g;
const CONSTANT = /^\s*#\s*define\s+((?:SUBMIT_KEY|SUBMIT_CMD|ATTR)_\w+)\s+"([^"]*)"/gm;
/** A command and its second name, in a call that reads it or in the table of simple commands. */
const READ =
  /(?:\bsubmit_param\w*\s*\(|\{(?=\s*(?:SUBMIT_|ATTR_|")[^{}]*SimpleSubmitKeyword))\s*("\w+"|\w+)\s*(?:,\s*("\w+"|\w+)\s*)?[,)]/g;
/** Parts of names, macros, and misspellings that are read only to warn about them. */
const NO_COMMAND = /^_|_$|^(?:Cluster|Process|SUBMIT_FILE|request_[cg]pu|request_gpus?_memory|queue)$/i;

const isLowerCase = (name) => name !== undefined && name === name.toLowerCase();

/** The names that one release reads, each with the `command` that it is a second name of, or its `attribute`. */
function namesIn(source) {
  const text = source.replace(STRING_OR_COMMENT, "$1");
  const constants = new Map(Array.from(text.matchAll(CONSTANT), ([, constant, value]) => [constant, value]));
  const spell = (token = "") => (token.startsWith('"') ? token.slice(1, -1) : constants.get(token));
  const names = new Map();
  const add = (name, facts) => {
    if (!NO_COMMAND.test(name)) names.set(name.toLowerCase(), { name, ...facts, ...names.get(name.toLowerCase()) });
  };

  for (const [constant, name] of constants) if (constant.startsWith("SUBMIT_")) add(name);
  for (const [, ...tokens] of text.matchAll(READ)) {
    // A few calls have the attribute first. The command is the name in lower case.
    const [first, second] =
      !isLowerCase(spell(tokens[0])) && isLowerCase(spell(tokens[1])) ? tokens.toReversed() : tokens;
    const [name, other] = [spell(first), spell(second)];
    if (name === undefined || NO_COMMAND.test(name)) continue;
    add(name, other && second.startsWith("ATTR_") ? { attribute: other } : {});
    const isOwnCommand = second?.startsWith("ATTR_") && names.has(other?.toLowerCase());
    if (other && !isOwnCommand && other.toLowerCase() !== name.toLowerCase()) add(other, { command: name });
  }
  return names;
}

const [directory] = process.argv.slice(2);
if (!directory) {
  console.error("Usage: node test/catalog/submit-commands.mjs HTCONDOR_GIT_DIR");
  process.exit(2);
}

const { releases, read } = openRepository(directory);
const known = new Map();
for (const [index, { tag, version }] of releases.entries()) {
  for (const [key, facts] of namesIn(SOURCES.map((path) => read(tag, path)).join("\n"))) {
    // Gaps are ignored: a command is removed only after the last release that has it.
    known.set(key, { ...facts, since: known.get(key)?.since ?? version, removed: releases[index + 1]?.version });
  }
}
for (const [, anchor] of read(releases.at(-1).tag, MANUAL).matchAll(/:subcom-def:`(\w+)`/g)) {
  const named = known.get(anchor.toLowerCase());
  const facts = known.get(named?.command?.toLowerCase()) ?? named;
  if (facts) facts.anchor ??= anchor;
}

const lines = [...known]
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(([, { name, ...facts }]) => `  ${JSON.stringify(name)}: ${JSON.stringify(facts)}`);
writeFileSync(OUTPUT, `{\n${lines.join(",\n")}\n}\n`);
console.log(`submit-facts.json: ${lines.length} entries`);
