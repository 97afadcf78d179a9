// Usage: node test/catalog/attributes.mjs HTCONDOR_GIT_DIR
// Writes what HTCondor's release tags and the recorded ads tell about ClassAd attributes: their names, the ads that
// have them, and the releases. What they mean is in attribute-notes.json and attribute-values.json, which are
// edited directly.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const OLDEST = [8, 8, 0];
const NEWEST = [25, 7, 2];
const RECORDED = [23, 9, 6];
const SNAPSHOT = new URL("../demo/snapshot/", import.meta.url);
const DATA = new URL("../../server/src/catalog/data/", import.meta.url);
const SOURCE = ["src/*.cpp", "src/*.h", "src/*.in", ":!src/condor_tests", ":!src/condor_contrib"];

/** The manual's pages, and the section that each fills. */
const PAGES = {
  "machine-classad-attributes": "machine",
  "job-classad-attributes": "job",
  "scheduler-classad-attributes": "scheduler",
  "submitter-classad-attributes": "submitter",
  "negotiator-classad-attributes": "negotiator",
  "collector-classad-attributes": "collector",
  "daemon-master-classad-attributes": "master",
  "defrag-classad-attributes": "defrag",
  "accounting-classad-attributes": "accounting",
  "grid-classad-attributes": "grid",
  "classad-attributes-added-by-collector": "advertised",
  "daemon-core-statistics-attributes": "daemon",
};

/** Gives each placeholder one meaning, which the manual does not, and folds recorded names into their patterns. */
const SPELLINGS = [
  [/^<name>/, "<prefix>"],
  [/^<Name>/, "<name>"],
  [/^(LastNegotiationCycle\w+?)(\d+|<X>)?$/, "$1<N>"],
  [/^MachineAttr\w+\d$/, "MachineAttr<X><N>"],
  [/^(CurrentJobsRunning(?!All)|MaxJobsRunning(?!All|$))\w*$/, "$1<universe>"],
];

const [gitDir] = process.argv.slice(2);
if (!gitDir) throw new Error("Usage: node test/catalog/attributes.mjs HTCONDOR_GIT_DIR");

const git = (...args) => execFileSync("git", ["-C", gitDir, ...args], { encoding: "latin1", maxBuffer: 2 ** 28 });
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const lower = (name) => name.toLowerCase();
const byName = (a, b) => (lower(a) < lower(b) ? -1 : 1);
const byVersion = (a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];

/** The first and last tag of each minor release, oldest first. The last has what was added in a patch. */
function minorReleases() {
  const tags = all(git("tag"), /^(v\d+[._]\d+[._]\d+)$/gim)
    .map((tag) => ({ tag, version: tag.match(/\d+/g).map(Number) }))
    .filter(({ version }) => byVersion(OLDEST, version) <= 0 && byVersion(version, NEWEST) <= 0)
    .sort((a, b) => byVersion(a.version, b.version));
  const minors = new Map();
  for (const { tag, version } of tags) {
    const name = `${version[0]}.${version[1]}`;
    const first = minors.get(name)?.first ?? tag;
    minors.set(name, { name, version, first, last: tag });
  }
  return [...minors.values()];
}

/** The attributes that a release's manual defines. Old manuals have no role for that and use plain literals. */
function documentedIn(tag) {
  return all(git("ls-tree", "--name-only", tag, "docs/classad-attributes/"), /([\w-]+)\.rst$/gm)
    .filter((page) => page in PAGES)
    .flatMap((page) => {
      const text = git("show", `${tag}:docs/classad-attributes/${page}.rst`);
      const marked = all(text, /^:classad-attribute(?:-def)?:`([\w<>]+)`/gm);
      return (marked.length > 0 ? marked : all(text, /^``([\w<>]+)``/gm)).map((name) => ({ name, page }));
    });
}

/** In lower case, every word that a release's source could publish: strings, and the names of statistics. */
function spelledIn(tag) {
  const text = git("grep", "-ohE", '"[A-Za-z][A-Za-z0-9_]+"|STATS_POOL_[A-Z_]+ *\\(.*', tag, "--", ...SOURCE);
  return new Set(lower(text).match(/\w+/g));
}

function typeOf(value) {
  if (/^(true|false)$/.test(value)) return "boolean";
  if (/^-?\d+$/.test(value)) return "integer";
  if (/^-?\d+\.\d+(E[-+]\d+)?$/i.test(value)) return "real";
  if (/^"([^"\\]|\\.)*"$/.test(value)) return "string";
  if (/^\{.*\}$/.test(value)) return "list";
  if (/^\[.*\]$/.test(value)) return "classad";
  return value === "undefined" ? undefined : "expression";
}

function recordedAttributes() {
  return readdirSync(SNAPSHOT)
    .filter((file) => file.endsWith(".ads"))
    .flatMap((file) => readFileSync(new URL(file, SNAPSHOT), "utf8").trim().split(/\n\n+/))
    .flatMap((ad) => {
      const section = lower(/^MyType = "(?:Daemon)?(\w+)"$/m.exec(ad)[1]);
      return [...ad.matchAll(/^(\w+) = (.*)$/gm)].map(([, name, value]) => ({ section, name, type: typeOf(value) }));
    });
}

/** The names of all ATTR_ constants, and those that the default configuration and the templates advertise. */
function namesIn(tag) {
  const constants = git("grep", "-hE", "(define|char) +ATTR_", tag, "--", ...SOURCE);
  const defaults = git("show", `${tag}:src/condor_utils/param_info.in`);
  const lists = [...all(defaults, /^\s*\w+_ATTRS *=(.*)$/gm), ...all(defaults, /^\[\w+_ATTRS\]\s*\ndefault *=(.*)$/gm)];
  return [
    ...all(constants, /^\s*(?:#\s*define|(?:\w+ +)+) *ATTR_\w+[\s[\]=]+"([A-Za-z]\w+)"/gm),
    ...lists.flatMap((list) => list.replace(/\$\w*\([^)]*\)+/g, " ").match(/\b[A-Za-z]\w+/g) ?? []),
  ];
}

/** The releases that have a name, as far as their sources prove it. A doubt widens the range. */
function rangeOf(name, history, isRecorded) {
  const key = lower(name);
  // HTCondor derives RecentX, XPeak and the like from the statistic X.
  const stem = key.replace(/^recent|peak$/g, "");
  const spells = ({ spelled }) => spelled.has(key) || spelled.has(stem);
  if (!history.some(spells)) return {};
  const has = (minor) =>
    spells(minor) || minor.mentioned.has(key) || (isRecorded && byVersion(minor.version, RECORDED) === 0);
  const first = history.findIndex(has);
  return { since: first > 0 ? history[first].name : undefined, removed: history[history.findLastIndex(has) + 1]?.name };
}

function writeLines(file, open, lines, close) {
  writeFileSync(new URL(file, DATA), `${open}\n${lines.join(",\n")}\n${close}\n`);
}

const history = minorReleases().map((minor) => {
  const tags = [...new Set([minor.first, minor.last])];
  const documented = documentedIn(minor.last);
  return {
    ...minor,
    documented,
    mentioned: new Set(documented.map(({ name }) => lower(name))),
    spelled: new Set(tags.flatMap((tag) => [...spelledIn(tag)])),
  };
});
const newest = history.at(-1);
const recorded = recordedAttributes();
const recordedNames = new Set(recorded.map(({ name }) => lower(name)));
const range = (name) => rangeOf(name, history, recordedNames.has(lower(name)));

const sections = new Map(Object.values(PAGES).map((section) => [section, new Map()]));
function add(section, spelling, facts) {
  const entries = sections.get(section);
  const name = SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), spelling);
  const anchor = facts.page && name !== spelling ? spelling : undefined;
  if (!entries.has(lower(name))) entries.set(lower(name), { name, ...facts, anchor, ...range(name) });
}

for (const { name, page } of newest.documented) add(PAGES[page], name, { page });
for (const { name, page } of history.flatMap(({ documented }) => documented)) {
  if (range(name).removed) add(PAGES[page], name, {});
}
for (const { section, name } of recorded) {
  if (section !== "job" && sections.get("advertised").has(lower(name))) continue;
  const types = new Set(recorded.filter((one) => one.section === section && one.name === name).map(({ type }) => type));
  add(section, name, { type: types.size === 1 ? [...types][0] : undefined });
}
// An undocumented attribute that has a note gets its releases too.
const notes = JSON.parse(readFileSync(new URL("attribute-notes.json", DATA), "utf8"));
for (const section of ["machine", "job"]) {
  for (const name of Object.keys(notes[section])) add(section, name, {});
}

const sectionTexts = [...sections].map(([section, entries]) => {
  const lines = [...entries.values()]
    .sort((a, b) => byName(a.name, b.name))
    .map(({ name, ...facts }) => `    ${JSON.stringify(name)}: ${JSON.stringify(facts)}`);
  return `  "${section}": {\n${lines.join(",\n")}\n  }`;
});
writeLines("attribute-facts.json", "{", sectionTexts, "}");

const listed = (name) => [...sections.values()].some((entries) => entries.has(name));
const otherNames = new Set(history.flatMap(({ last }) => namesIn(last).map(lower)));
const nameLines = [...otherNames].filter((name) => !listed(name)).map((name) => `  "${name}"`);
writeLines("attribute-names.json", "[", nameLines.sort(), "]");
