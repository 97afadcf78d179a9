import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { anchorFor, nodesIn, nodesOf, PAGES, ROOT, textOf } from "../../support/manual";

/** The links and pictures that stay within the project. The others are not followed, since tests contact no host. */
function linksIn(page, nodes) {
  return nodes
    .filter(({ url }) => url !== undefined && !/^[a-z]+:/.test(url))
    .map(({ url }) => {
      const [path, anchor] = url.split("#");
      return { url, file: path ? posix.join(posix.dirname(page), path) : page, anchor };
    });
}

const anchorsOf = async (page) =>
  (await nodesOf(page)).filter(({ type }) => type === "heading").map((heading) => anchorFor(textOf(heading)));

async function brokenLinks(page, nodes) {
  const broken = [];
  for (const { url, file, anchor } of linksIn(page, nodes)) {
    const resolves = existsSync(join(ROOT, file)) && (!anchor || (await anchorsOf(file)).includes(anchor));
    if (!resolves) broken.push(url);
  }
  return broken;
}

test("a missing page, picture or heading is noticed", async () => {
  const text = "[a](gone.md) ![b](images/gone.png) [c](pools.md#gone) [d](#gone) [e](pools.md#polling) `[f](code.md)`";
  expect(await brokenLinks("docs/pools.md", await nodesIn(text))).toEqual([
    "gone.md",
    "images/gone.png",
    "pools.md#gone",
    "#gone",
  ]);
});

test.each(PAGES)("every link of %s resolves", async (page) => {
  expect(await brokenLinks(page, await nodesOf(page))).toEqual([]);
});

test("every page and picture can be reached from the README", async () => {
  const reached = new Set(["README.md"]);
  for (const page of reached) {
    if (PAGES.includes(page)) for (const { file } of linksIn(page, await nodesOf(page))) reached.add(file);
  }
  const pictures = readdirSync(join(ROOT, "docs/images")).map((name) => `docs/images/${name}`);
  expect([...PAGES, ...pictures].filter((file) => !reached.has(file))).toEqual([]);
});
