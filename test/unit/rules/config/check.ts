import path from "node:path";
import { expect } from "vitest";
import { checkConfiguration } from "../../../../server/src/rules/config";
import { configurationOf, filesOf, HOME } from "../../../support/configuration";
import { mark, unmark } from "../../../support/marks";

const mapFiles = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text, name)]));

/** `example` is one text or several by path. `options` are `release`, `focus`, `machine`, `rules`, `site` and `pool`. */
export function findingsIn(example, { rules, site, pool, ...options } = {}) {
  return checkConfiguration(configurationOf(mapFiles(filesOf(example), unmark), options), { rules, site, pool });
}

/** Asserts that the rule finds exactly the «marked» stretches, and returns its findings. */
export function expectFindings(code, marked, options) {
  const found = findingsIn(marked, options).filter((each) => each.code === code);
  const spansIn = (name) =>
    found.filter(({ source }) => source.path === path.resolve(HOME, name)).map(({ span }) => span);
  expect(mapFiles(filesOf(marked), (text, name) => mark(unmark(text), ...spansIn(name)))).toEqual(filesOf(marked));
  return found;
}
