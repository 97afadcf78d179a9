import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseSettings } from "../../../server/src/pools/settings/parse";
import { connectRecipe } from "../../../server/src/recipes/connect";
import type { Answers } from "../../../server/src/recipes/fields";
import { Interview } from "../../../server/src/recipes/interview";
import { planSettings } from "../../../server/src/recipes/output/settings-entry";
import type { Recipe } from "../../../server/src/recipes/recipe";
import { review } from "../../../server/src/recipes/review";
import { routesRecipe } from "../../../server/src/recipes/routes";
import { JUDGE } from "../../support/recipes";
import { temporaryFolder } from "../../support/temporary-folder";

const HOME = { name: "campus", manager: "cm.example.org", accessPoint: "ap.example.org" };
const CLUSTER = { name: "cluster", nat: "nodes", manager: "head.example.org" };
const HIDDEN = { ...CLUSTER, nat: "all", forwardedFrom: "gw.example.org", accessPoint: "login.example.org" };
const PARTNER = { name: "partner", yours: false, manager: "cm.partner.example" };
const ANSWERS = { home: HOME, pools: [CLUSTER, PARTNER], meta: "meta.example.org", admin: "admin", users: ["alice"] };

function made(recipe: Recipe, answers: Answers) {
  const { setup, problems } = review(recipe, answers, JUDGE);
  expect(problems).toEqual([]);
  if (!setup?.settings || !("links" in setup.settings)) throw new Error("It has no links.");
  const config = (machine: string) =>
    setup.files.find((file) => file.machine === machine && file.language === "config")?.text ?? "";
  return { ...setup, settings: setup.settings, config, links: setup.settings.links.map(({ name }) => name) };
}

const make = (changes = {}) => made(connectRecipe, { ...ANSWERS, ...changes });
const ROUTED = ["condor-c-cluster", "route-cluster", "condor-c-partner", "route-partner"];

test.each([
  { changes: {}, links: ["flock-cluster", ...ROUTED.slice(2)], reason: "since you run it" },
  { changes: { form: "uniform" }, links: ROUTED, reason: "the same set-up everywhere" },
  { changes: { home: { ...HOME, nat: "all" } }, links: ROUTED, reason: "your access point is behind NAT" },
])("the links are chosen $reason", ({ changes, links, reason }) => {
  const setup = make({ ...changes, meta: undefined });
  expect(setup.links).toEqual(links);
  expect(setup.notes.find((note) => note.startsWith("**cluster"))).toContain(reason);
});

test.each([{}, { form: "uniform" }, { pools: [HIDDEN] }])("%j adds to the pools' lists, and opens none", (changes) => {
  const configs = make(changes).files.filter(({ language }) => language === "config");
  for (const { machine, text } of configs) {
    expect(text).not.toContain("*");
    if (machine === ANSWERS.meta) continue;
    for (const [, knob = "", value] of text.matchAll(/^(ALLOW_\w+|\w+_(?:TO|LIST|NAMES|USERS|TYPES)) = (.*)/gm)) {
      expect(value).toMatch(new RegExp(`^\\$\\(${knob}[:)]`));
    }
  }
});

test("every token is limited, lasts as asked, and is put in place once", () => {
  const { instructions, files } = make({ tokenDays: 2, users: ["alice", "admin"] });
  const lines = [...instructions.flatMap(({ commands }) => commands), ...files.flatMap(({ text }) => text.split("\n"))];
  const tokens = (command: RegExp) =>
    lines.filter((line) => command.test(line)).map((line) => /[\w.-]+\.token/.exec(line)?.[0]);
  const created = tokens(/condor_token_create/);
  expect(tokens(/-authz \w+ -lifetime 172800/)).toEqual(created);
  expect(tokens(/&& rm /).sort()).toEqual([...new Set(created)].sort());
});

test("someone else's pool gets a message, and no file or step", () => {
  const { files, instructions } = make();
  expect([...files, ...instructions].map(({ machine }) => machine)).not.toContain(PARTNER.manager);
  const message = files.find(({ path }) => path === "to-the-admin-of-partner.txt")?.text;
  expect(message).toContain("ALLOW_WRITE = $(ALLOW_WRITE), admin@$(UID_DOMAIN), alice@$(UID_DOMAIN)");
});

test("only a hidden manager needs a forwarded port", () => {
  expect(make().notes.join()).not.toContain("must be forwarded");
  const { notes, config, settings } = make({ pools: [HIDDEN] });
  expect(notes.join()).toContain("TCP 9618 of gw.example.org to that of head.example.org");
  expect(config(HOME.accessPoint)).toContain("FLOCK_TO = $(FLOCK_TO) gw.example.org");
  expect(config(HIDDEN.manager)).not.toContain("CCB_ADDRESS");
  expect(config(HIDDEN.accessPoint)).toContain("CCB_ADDRESS");
  expect(settings.pools).toContainEqual({ name: "cluster", collector: "gw.example.org" });
});

test.each([
  [{ pools: [CLUSTER, { ...PARTNER, name: "cluster" }] }, "pools.1.name"],
  [{ pools: [{ ...CLUSTER, name: "meta" }] }, "pools.0.name"],
  [{ pools: [{ ...CLUSTER, manager: "AP.example.org" }] }, "pools.0.manager"],
  [{ pools: [{ ...CLUSTER, nat: "all" }] }, "pools.0.forwardedFrom"],
  [{ pools: [{ ...CLUSTER, hasQueue: false }], form: "uniform" }, "pools.0.hasQueue"],
  [{ pools: [HIDDEN], home: { ...HOME, nat: "all" } }, "pools.0.accessPoint"],
  [{ meta: HOME.manager }, "meta"],
  [{ users: ["a; b"] }, "users.0"],
])("%j is refused at %s", (changes, id) => {
  expect(review(connectRecipe, { ...ANSWERS, ...changes }, JUDGE).problems).toMatchObject([{ id }]);
});

test("Enter adds the first pool, but no further one", () => {
  const offer = (answers: Answers) =>
    new Interview(connectRecipe, answers, JUDGE).questions.find(({ id }) => id === "pools");
  expect([offer({})?.text, offer(ANSWERS)?.text]).toEqual(["yes", "no"]);
});

describe("the settings", () => {
  function plan(pools: object[]) {
    const file = join(temporaryFolder(), "poolkeeper.jsonc");
    writeFileSync(file, JSON.stringify({ version: 1, pools }));
    const { text, state } = planSettings(file, make().settings);
    writeFileSync(file, text);
    return { ...parseSettings(text, file), state, again: planSettings(file, make().settings).state };
  }

  test("keep what a pool has, and reach the new ones by its ssh", () => {
    const own = [
      { name: "campus", ssh: "ap" },
      { name: "partner", collector: PARTNER.manager, readOnly: true },
    ];
    const { pools, links, state, again } = plan(own);
    expect(pools).toEqual([
      ...own,
      { name: "cluster", collector: CLUSTER.manager, ssh: "ap" },
      { name: "meta", collector: ANSWERS.meta, meta: true, ssh: "ap" },
    ]);
    expect([links?.length, state, again]).toEqual([5, "new", "same"]);
  });

  test("need consent to point a pool at another collector", () => {
    expect(plan([{ name: "cluster", collector: "old.example.org" }]).state).toBe("differs");
  });

  test("refuse a pool that they have under another name", () => {
    expect(() => plan([{ name: "hpc", collector: CLUSTER.manager }])).toThrow('as "hpc"');
  });
});

describe("routes", () => {
  const BIG = { name: "big", jobs: "RequestMemory > 16000", pool: "partner", manager: PARTNER.manager, maxJobs: 7 };

  test.each([
    { waitMinutes: undefined, mentions: 2 },
    { waitMinutes: 30, mentions: 1 },
  ])("keep their jobs off the home pool only if those do not wait there first", ({ waitMinutes, mentions }) => {
    const { config, links } = made(routesRecipe, { home: HOME, routes: [{ ...BIG, waitMinutes }] });
    expect(config(HOME.accessPoint).split(BIG.jobs)).toHaveLength(mentions + 1);
    expect(config(HOME.accessPoint)).toContain("MaxJobs = 7");
    expect(links).toEqual(["route-big"]);
  });

  test.each([
    [{ name: "big" }, "routes.1.name"],
    [{ jobs: "true) || (" }, "routes.1.jobs"],
    [{ jobs: "true\n|| false" }, "routes.1.jobs"],
    [{ manager: "other.example.org" }, "routes.1.manager"],
    [{ pool: "campus", manager: "other.example.org" }, "routes.1.pool"],
  ])("%j is refused at %s", (changes, id) => {
    const routes = [BIG, { ...BIG, name: "second", ...changes }];
    expect(review(routesRecipe, { home: HOME, routes }, JUDGE).problems).toMatchObject([{ id }]);
  });
});
