import { describe, expect, test } from "vitest";
import { checkConfiguration } from "../../../server/src/rules/config/index.ts";
import { configurationOf } from "../../support/configuration.ts";
import { CONFIG_SNIPPETS, fill } from "../../support/snippets.mjs";

const summary = (findings) => findings.map(({ code, message }) => `${code}: ${message}`);

describe("filling a snippet", () => {
  test("gives each tab stop its default or first choice, wherever it is repeated", () => {
    expect(fill(["$1 ${1:a} ${1}_", "${2|b,c|} ${3:\\$(D)} \\$(E)$0"])).toBe("a a a_\nb $(D) $(E)\n");
  });

  test.each(["$ENV(HOME)", "$1"])("refuses %s, which VS Code would not insert as it is", (line) => {
    expect(() => fill([line])).toThrow("has no default");
  });
});

test.each(Object.entries(CONFIG_SNIPPETS))("the configuration snippet %s is clean", (_, text) => {
  expect(summary(checkConfiguration(configurationOf(text)))).toEqual([]);
});
