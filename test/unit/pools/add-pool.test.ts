import * as fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { addPool } from "../../../server/src/pools/add-pool";
import { readSettings } from "../../../server/src/pools/settings/file";
import { temporaryFolder } from "../../support/temporary-folder";

const NEW = { name: "new", collector: "cm" };
const ENTRY = '{ "name": "new", "collector": "cm" }';
const NO_CONDOR = { PATH: "" };

const fileWith = (text) => path.join(temporaryFolder({ "poolkeeper.jsonc": text }), "poolkeeper.jsonc");
const names = (file) => readSettings(file).pools.map(({ name }) => name);

function withCondor() {
  const PATH = temporaryFolder();
  fs.writeFileSync(path.join(PATH, process.platform === "win32" ? "condor_status.exe" : "condor_status"), "", {
    mode: 0o755,
  });
  return { PATH };
}

test.each([
  [
    "after a comment on the last pool",
    '{\n  "version": 1,\n  "pools": [\n    {"name":"a"} // ours, not theirs\n  ]\n}\n',
    `{\n  "version": 1,\n  "pools": [\n    {"name":"a"}, // ours, not theirs\n    ${ENTRY}\n  ]\n}\n`,
  ],
  [
    "with tabs, CRLF, a byte order mark and a trailing comma",
    '\ufeff{\r\n\t"version": 1,\r\n\t"pools": [\r\n\t\t{"name":"a"} /* ] */,\r\n\t],\r\n}',
    `\ufeff{\r\n\t"version": 1,\r\n\t"pools": [\r\n\t\t{"name":"a"} /* ] */,\r\n\t\t${ENTRY},\r\n\t],\r\n}`,
  ],
  [
    "where there is no list",
    '// top\n{\n  "version": 1 // why\n}\n// end',
    `// top\n{\n  "version": 1, // why\n  "pools": [\n    ${ENTRY}\n  ]\n}\n// end`,
  ],
  ["on one line", '{"version":1,"pools":[]}', `{"version":1,"pools":[\n  ${ENTRY}\n]}`],
  [
    "to the list that counts",
    '{"pools":[],"version":1,"pools":[]}',
    `{"pools":[],"version":1,"pools":[\n  ${ENTRY}\n]}`,
  ],
])("a pool is added %s", (_, before, after) => {
  const file = fileWith(before);
  addPool(file, NEW, NO_CONDOR);
  expect(fs.readFileSync(file, "utf8")).toBe(after);
});

test("a comment in another encoding keeps its bytes", () => {
  const file = fileWith("");
  fs.writeFileSync(file, '// caf\xe9\n{"version": 1}', "latin1");
  addPool(file, NEW, NO_CONDOR);
  expect(fs.readFileSync(file, "latin1")).toContain("// caf\xe9\n");
});

test("a name is kept as typed", () => {
  const file = fileWith("");
  const name = '-a "b"\n  $(c) // `d`';
  addPool(file, { name }, NO_CONDOR);
  expect(names(file)).toEqual([name]);
});

test("the first pool does not displace the machine's own, unless it is that pool", () => {
  const [other, own] = [path.join(temporaryFolder(), "new/poolkeeper.jsonc"), fileWith("")];
  addPool(other, NEW, withCondor());
  addPool(own, { name: "mine", readOnly: true }, withCondor());
  expect([names(other), names(own)]).toEqual([["local", "new"], ["mine"]]);
});

test.each([
  ['{"version": 1, "pools": [{"name": "new"}]}', NEW, /already a pool "new"/],
  ['{"version": 1}', { ...NEW, name: "local" }, /already a pool "local"/],
  ['{"version": 1, "pools": [', NEW, /not valid JSON.*:1:\d+/],
  ['{"version": 1}', { name: " " }, /Give the pool a name/],
  ['{"version": 1}', { name: "a", ssh: "-v" }, /leading dash/],
])("%s is left as it is, given %j", (text, pool, message) => {
  const file = fileWith(text);
  expect(() => addPool(file, pool, withCondor())).toThrow(message);
  expect(fs.readFileSync(file, "utf8")).toBe(text);
});

test("a snapshot within the settings' folder is named relative to it", () => {
  const file = fileWith("");
  const elsewhere = temporaryFolder();
  addPool(file, { name: "in", snapshot: path.join(path.dirname(file), "snapshots", "friday") }, NO_CONDOR);
  addPool(file, { name: "out", snapshot: elsewhere }, NO_CONDOR);
  expect(readSettings(file).pools.map(({ snapshot }) => snapshot)).toEqual(["snapshots/friday", elsewhere]);
});

test.skipIf(process.platform === "win32")("a link stays a link, and its file keeps its mode", () => {
  const file = fileWith('{"version": 1}');
  const link = path.join(temporaryFolder(), "link");
  fs.chmodSync(file, 0o600);
  fs.symlinkSync(file, link);
  addPool(link, NEW, NO_CONDOR);
  expect([fs.readlinkSync(link), names(file), fs.statSync(file).mode & 0o777]).toEqual([file, ["new"], 0o600]);
  expect(fs.readdirSync(path.dirname(file))).toEqual(["poolkeeper.jsonc"]);

  fs.rmSync(file);
  expect(() => addPool(link, NEW, NO_CONDOR)).toThrow(/Cannot write .*link/);
  expect(fs.readlinkSync(link)).toBe(file);
});
