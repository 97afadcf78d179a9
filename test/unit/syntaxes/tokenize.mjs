import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { describe, expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const require = createRequire(import.meta.url);
const { grammars } = require("../../../package.json").contributes;

/** A stand-in for VS Code's own, with its ways of nesting: a quotation, and a fence in some other language. */
const MARKDOWN = {
  scopeName: "text.html.markdown",
  patterns: [
    { name: "markup.quote.markdown", begin: "^> ?", while: "^> ?", patterns: [{ include: "$self" }] },
    { name: "markup.fenced_code.block.markdown", begin: "^(`{3,})", end: "^\\1$" },
    { name: "markup.heading.markdown", match: "^# .*" },
  ],
};

const registry = new textmate.Registry({
  onigLib: readFile(require.resolve("vscode-oniguruma/release/onig.wasm"))
    .then(oniguruma.loadWASM)
    .then(() => oniguruma),
  async loadGrammar(scope) {
    if (scope === MARKDOWN.scopeName) return MARKDOWN;
    return require(`../../../${grammars.find(({ scopeName }) => scopeName === scope).path}`);
  },
  getInjections: (scope) =>
    grammars.filter(({ injectTo }) => injectTo?.includes(scope)).map(({ scopeName }) => scopeName),
});

/** Returns a function that gives, for a text and a scope, the pieces of the text whose innermost scope it is. */
export async function loadTokenizer(scopeName) {
  const grammar = await registry.loadGrammar(scopeName);
  return (text, scope) => {
    let state = textmate.INITIAL;
    return text.split("\n").flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens
        .filter(({ scopes }) => scopes.at(-1).startsWith(`${scope}.`))
        .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex).trim());
    });
  };
}

/** Returns a function that declares a table of tests, each `[title, text, scope, pieces]`. */
export function casesFor(scoped) {
  return (title, table) =>
    describe(title, () => {
      test.each(table)("%s", (_, text, scope, pieces) => expect(scoped(text, scope)).toEqual(pieces));
    });
}
