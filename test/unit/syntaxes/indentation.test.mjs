import { createRequire } from "node:module";
import { expect, test } from "vitest";

const require = createRequire(import.meta.url);
const { languages } = require("../../../package.json").contributes;

/** The lines as an editor indents them by a language's rules, with one space a level. */
function reindent(language, lines) {
  const { indentationRules } = require(`../../../${languages.find(({ id }) => id === language).configuration}`);
  const fits = ({ pattern, flags }, line) => new RegExp(pattern, flags).test(line);
  let level = 0;
  return lines.map((line) => {
    if (fits(indentationRules.decreaseIndentPattern, line)) level--;
    const indented = " ".repeat(level) + line.trim();
    if (fits(indentationRules.increaseIndentPattern, line)) level++;
    return indented;
  });
}

const SHARED = ["IF defined A", " B @=end", "  1", " @end", "elif true", " if = 1", "else", " C = 2", "endif", "D = 3"];

test.each([
  ["condor-config", SHARED],
  ["condor-submit", [...SHARED, "queue a from (", " f(b)", ")", "queue a in (b)", "log = c"]],
])("%s indents what a statement encloses", (language, lines) => {
  expect(reindent(language, lines)).toEqual(lines);
});
