import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { loadPools } from "../../../server/src/pools/pool";
import { ensureUserSettingsFile, readSettings } from "../../../server/src/pools/settings/file";
import { findSettingsFile } from "../../../server/src/pools/settings/location";
import { parseSettings } from "../../../server/src/pools/settings/parse";
import { settingsSchema } from "../../../server/src/pools/settings/schema";
import { configFolder } from "../../../server/src/pools/user-folders";
import { expectFile } from "../../support/manual";
import { temporaryFolder } from "../../support/temporary-folder";

const withPools = (pools) => `{"version": 1, "pools": [\n${pools}]}`;

test("the published schema is current (to update it: vitest -u)", async () => {
  const schema = JSON.stringify(z.toJSONSchema(settingsSchema, { target: "draft-7", io: "input" }), undefined, 2);
  await expectFile("syntaxes/poolkeeper.schema.json", schema);
});

test("comments and trailing commas are allowed", () => {
  const { pools } = parseSettings(withPools('{"name": "a", /* ours */ "collector": "cm:9618",},'), "f");
  expect(pools).toEqual([{ name: "a", collector: "cm:9618" }]);
});

test.each([
  ["", /^The file is empty.* \(f:1:1\)$/],
  ["[]", /^.*expected object.* \(f:1:1\)$/],
  ['{"version": 1\n "pools": []}', /^This is not valid JSON: comma expected.* \(f:2:2\)$/],
  ["{}", /^"version" is missing. Write "version": 1.* \(f:1:1\)$/],
  ['{"version": 2, "novel": 1}', /^This file is version 2.* Update Poolkeeper. \(f:1:13\)$/],
  [withPools('{"name": "a", "readonly": true}'), /^There is no setting "readonly".* \(f:2:15\)$/],
  [withPools('{"name": "a", "readOnly": "yes"}'), /^"readOnly": .*expected boolean.* \(f:2:27\)$/],
  [withPools('{"collector": "cm"}'), /^"name" is missing.* \(f:2:1\)$/],
  [withPools('{"name": "a", "collector": "a,b"}'), /Give one host/],
  [withPools('{"name": "a", "collector": "-help"}'), /leading dash/],
  [withPools('{"name": "a", "collector": "cm", "snapshot": "s"}'), /not both/],
  [withPools('{"name": "a", "ssh": "ap", "snapshot": "s"}'), /takes no "ssh"/],
  [withPools('{"name": "a", "ssh": "-v"}'), /leading dash/],
  [withPools('{"name": "a", "ssh": "me@-v"}'), /leading dash/],
  [withPools('{"name": "a", "ssh": "ap -p 22"}'), /Options belong in/],
  [withPools('{"name": "a", "ssh": "$(id)"}'), /Give host/],
  [withPools('{"name": "a", "ssh": "me@ap:2222"}'), /port only as ssh:/],
  [withPools('{"name": "a", "deadline": 0}'), /from 1 to 3600/],
  [withPools('{"name": "a"},\n{"name": "a"}'), /^.*Two pools are "a".* \(f:3:10\)$/],
])("%j is refused", (text, message) => expect(() => parseSettings(text, "f")).toThrow(message));

test.each(["ap", "me@ap.test", "me@site.test@ap", "ssh://me@ap:2222", "fd00::1", "ssh://[fd00::1]:22"])(
  "%s can be given to ssh",
  (ssh) => {
    expect(parseSettings(withPools(JSON.stringify({ name: "a", ssh })), "f").pools).toEqual([{ name: "a", ssh }]);
  },
);

test("a byte order mark is ignored", () => {
  expect(readSettings(path.join(temporaryFolder({ f: '\ufeff{"version": 1}' }), "f"))).toEqual({ version: 1 });
});

test("a trusted folder's file comes before the user's", () => {
  const root = temporaryFolder({ "work/poolkeeper.jsonc": "", "poolkeeper/poolkeeper.jsonc": "" });
  const env = { XDG_CONFIG_HOME: root };
  expect(findSettingsFile([root, path.join(root, "work")], env)).toBe(path.join(root, "work/poolkeeper.jsonc"));
  expect(findSettingsFile([], env)).toBe(path.join(root, "poolkeeper/poolkeeper.jsonc"));
});

test("a relative XDG_CONFIG_HOME does not lead to the current folder", () => {
  expect(configFolder({ XDG_CONFIG_HOME: "." })).toBe(configFolder({}));
});

test("the template is valid, also with its examples switched on, and never replaces a file", () => {
  const env = { XDG_CONFIG_HOME: temporaryFolder() };
  const file = ensureUserSettingsFile(env);
  expect(readSettings(file).pools).toEqual([]);
  expect(parseSettings(readFileSync(file, "utf8").replaceAll("// {", "{"), file).pools).toHaveLength(5);
  writeFileSync(file, "mine");
  expect(readFileSync(ensureUserSettingsFile(env), "utf8")).toBe("mine");
});

test.skipIf(process.platform === "win32")("with no pool listed, the machine's own is local, if it has HTCondor", () => {
  const root = temporaryFolder({ "empty.jsonc": withPools("") });
  expect(loadPools(undefined, { PATH: root })).toEqual([]);
  writeFileSync(path.join(root, "condor_status"), "", { mode: 0o755 });
  expect(loadPools(undefined, { PATH: root })).toMatchObject([{ name: "local" }]);
  expect(loadPools(path.join(root, "empty.jsonc"), { PATH: root })).toMatchObject([{ name: "local" }]);
});
