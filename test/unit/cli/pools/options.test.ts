import path from "node:path";
import { expect, test } from "vitest";
import { choosePool } from "../../../../server/src/cli/pools/choose-pool";
import { selectionFor } from "../../../../server/src/cli/pools/selection";
import { UsageError } from "../../../../server/src/text/errors";
import { temporaryFolder } from "../../../support/temporary-folder";

function settingsWith(...names) {
  const text = JSON.stringify({ version: 1, pools: names.map((name) => ({ name })) });
  return path.join(temporaryFolder({ "s.jsonc": text }), "s.jsonc");
}

test("--pool may be left out only when there is one pool", () => {
  expect(choosePool({ settings: settingsWith("a") }).name).toBe("a");
  expect(choosePool({ settings: settingsWith("a", "b"), pool: "b" }).name).toBe("b");
  expect(() => choosePool({ settings: settingsWith("a", "b") })).toThrow("Give --pool one of: a, b.");
});

test("a wrong --pool does not fall back on the only pool", () => {
  expect(() => choosePool({ settings: settingsWith("a"), pool: "b" })).toThrow(UsageError);
});

test("a missing --settings file does not fall back on the machine's own pool", () => {
  expect(() => choosePool({ settings: path.join(temporaryFolder(), "typo") })).toThrow(/Cannot read the settings file/);
});

test.each(["Cpus >", "", "true) || (true"])("the constraint %j is refused", (constraint) => {
  expect(() => selectionFor({ constraint, format: "text" }, [])).toThrow(UsageError);
});

test("a table asks for its columns, and JSON for whole ads", () => {
  expect(selectionFor({ format: "text" }, ["Name"]).attributes).toEqual(["Name"]);
  expect(selectionFor({ format: "json" }, ["Name"]).attributes).toBeUndefined();
});
