import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const { commands, menus, views, viewsWelcome, walkthroughs } = JSON.parse(read("package.json")).contributes;
const steps = walkthroughs.flatMap((walkthrough) => walkthrough.steps);
const viewIds = views.poolkeeper.map(({ id }) => id);

const nameOf = (id) => id.replace("poolkeeper.", "");
const words = (text) => text.trim().split(/\s+/);
const linksIn = (text) => [...text.matchAll(/\(command:(poolkeeper\.[\w.]+)/g)].map(([, id]) => id);
const allTrue = (keys) => Object.fromEntries(words(keys).map((key) => [`poolkeeper.${key}`, true]));

/** A when clause is JavaScript, once its keys are looked up and its bare values are quoted. */
function holds(clause, context) {
  const term = /([a-z][\w.]*)(?: (==|!=|=~) (\/.*?\/|[\w.-]+))?/gi;
  const code = (clause ?? "true").replace(term, (_, key, operator, value) => {
    const actual = key === "true" || JSON.stringify(context[key] ?? false);
    if (operator === "=~") return `${value}.test(${actual})`;
    return operator ? `${actual} ${operator} "${value}"` : actual;
  });
  return runInNewContext(code);
}

const FILES = ["condor-config", "condor-submit", "htcondor", "classad"].map((language) => ({
  editorLangId: language,
  resourceLangId: language,
  resourceScheme: "file",
}));

/** With any file of ours open. A command with no entry is always there. */
function inPalette(context) {
  const when = (id) => menus.commandPalette.find(({ command }) => command === id)?.when;
  const offered = commands.filter(({ command }) => FILES.some((file) => holds(when(command), { ...file, ...context })));
  return offered.map(({ command }) => nameOf(command));
}

/** The menus of rows are left out: the server says what each row can take. */
function elsewhere(context) {
  const places = [...FILES, ...viewIds.map((view) => ({ view }))];
  const shows = ({ when }) => places.some((place) => holds(when, { ...place, ...context }));
  const items = ["view/title", "editor/title", "editor/context"].flatMap((menu) => menus[menu]).filter(shows);
  const links = viewsWelcome.filter(shows).flatMap(({ contents }) => linksIn(contents));
  return [...items.map(({ command }) => command), ...links].map(nameOf);
}

const NO_DUTY = `noDuties.slurm noDuties.vms noDuties.placeholders nothingToControl
  nothingToChange.slurm nothingToChange.vms nothingToChange.placeholders`;

/** Each adds to the one before. A new command fails these until it is put where it can work. */
const SITUATIONS = [
  {
    name: "no pool",
    keys: `${NO_DUTY} noPoolToChange noLivePool noPools`,
    adds: `getStarted openExample refresh openSettings addPool doctor openActionLog setUp connectPools buildGuestImage
      showEffectiveConfiguration showJobAd evaluateSelection`,
  },
  {
    name: "only a snapshot",
    keys: `${NO_DUTY} noPoolToChange noLivePool`,
    adds: `filterSlots filterJobs groupSlots loadPool openDashboard verifyLinks
      explainJob explainSlowStart rankPools makeRoom planDrain`,
  },
  {
    name: "only a read-only pool",
    keys: `${NO_DUTY} noPoolToChange`,
    adds: "showLog showOutput showErrorOutput showEvents showDrift",
  },
  {
    name: "a pool that takes changes",
    keys: NO_DUTY,
    adds: `${commands.flatMap(({ action }) => action ?? []).join(" ")}
      submit submitToBest fetchOutput runNow submitVmJob returnHost`,
  },
];

describe.each(SITUATIONS)("with $name", (situation) => {
  const context = allTrue(situation.keys);
  const possible = SITUATIONS.slice(0, SITUATIONS.indexOf(situation) + 1).flatMap(({ adds }) => words(adds));

  test("the palette offers just what can work", () => {
    expect(inPalette(context).sort()).toEqual(possible.toSorted());
  });

  test("menus and welcome texts offer nothing else", () => {
    expect(possible).toEqual(expect.arrayContaining(elsewhere(context)));
  });
});

test.each(["mac", "windows"])("no image is offered to be built on %s", (workspacePlatform) => {
  const context = { ...allTrue(NO_DUTY), workspacePlatform };
  expect([...inPalette(context), ...elsewhere(context)]).not.toContain("buildGuestImage");
});

test.each(["untitled", "poolkeeper"])("a document of the scheme %s is not offered for submission", (resourceScheme) => {
  const offered = [...inPalette({ resourceScheme }), ...elsewhere({ resourceScheme })];
  expect(offered.filter((name) => name === "submit" || name === "submitToBest")).toEqual([]);
});

test.each(viewIds)("%s, when empty, has a welcome text that leads somewhere", (id) => {
  const shown = viewsWelcome.filter(({ view, when }) => view === id && holds(when, allTrue(SITUATIONS[0].keys)));
  expect(shown.flatMap(({ contents }) => linksIn(contents))).not.toEqual([]);
});

test("links lead to commands that exist", () => {
  const known = [...commands.map(({ command }) => command), ...viewIds.map((id) => `${id}.focus`)];
  const texts = [...viewsWelcome.map(({ contents }) => contents), ...steps.map(({ description }) => description)];
  expect(known).toEqual(expect.arrayContaining(texts.flatMap(linksIn)));
});

test("the walkthrough's pages call commands by their titles", () => {
  const bold = steps.flatMap(({ media }) => read(media.markdown).match(/(?<=\*\*)[A-Z][^*]*(?=\*\*)/g) ?? []);
  expect(bold).toContain("Add Pool");
  expect(commands.map(({ title }) => title.replace(/\.\.\.$/, ""))).toEqual(expect.arrayContaining(bold));
});
