import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const require = createRequire(import.meta.url);
const { grammars } = require("../../../package.json").contributes;

const registry = new textmate.Registry({
  onigLib: readFile(require.resolve("vscode-oniguruma/release/onig.wasm"))
    .then(oniguruma.loadWASM)
    .then(() => oniguruma),
  loadGrammar: async (scope) => require(`../../../${grammars.find(({ scopeName }) => scopeName === scope).path}`),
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
