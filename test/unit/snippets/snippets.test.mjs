import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { NEWEST } from "../../../server/src/catalog/release.ts";
import { checkConfiguration } from "../../../server/src/rules/config/index.ts";
import { checkSubmit } from "../../../server/src/rules/submit/index.ts";
import { SubmitDescription } from "../../../server/src/submit/description.ts";
import { systemHost } from "../../../server/src/tools/system-host.ts";
import { configurationOf, HOME, memoryFiles } from "../../support/configuration.ts";
import { CONFIG_SNIPPETS, fill, JOB_FILES, SUBMIT_SNIPPETS } from "../../support/snippets.mjs";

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

test.each(Object.entries(SUBMIT_SNIPPETS))("the submit snippet %s is clean", (_, text) => {
  const files = memoryFiles({ ...JOB_FILES, "job.sub": text });
  const description = new SubmitDescription(files.read(resolve(HOME, "job.sub")), { files, host: systemHost(NEWEST) });
  expect(summary(checkSubmit(description))).toEqual([]);
});
