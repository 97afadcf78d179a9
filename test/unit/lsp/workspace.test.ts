import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { definitionsAt, uriOfMadeUp, uriOfPath } from "../../../server/src/editor";
import { problemsIn } from "../../../server/src/lsp/problems";
import { Workspace } from "../../../server/src/lsp/workspace";
import { temporaryFolder } from "../../support/temporary-folder";

const ROOT = "LOCAL_CONFIG_DIR = $(CONFIG_ROOT)/config.d\nLOCAL_CONFIG_FILE =\n";
const BROKEN = "START = (true\n";
const settings = (more) => JSON.stringify({ version: 1, ...more });
const SILENT = settings({ rules: { "expression-syntax": "off" } });

/** The workspace is the folder `site`, and the user's settings are in `user/poolkeeper`. */
function start(files, { trusted = true } = {}) {
  const top = temporaryFolder(files);
  const pathOf = (name) => path.join(top, "site", name);
  const env = { XDG_CONFIG_HOME: path.join(top, "user"), APPDATA: path.join(top, "user") };
  const onFailure = (_, error) => expect.unreachable(error);
  const workspace = new Workspace({ trusted, folders: [pathOf(".")], env, onChange() {}, onFailure });
  onTestFinished(() => workspace.dispose());
  const problems = (name) => problemsIn(workspace).get(uriOfPath(pathOf(name))) ?? [];
  return {
    workspace,
    pathOf,
    problems,
    type: (name, text) => workspace.edit(pathOf(name), text),
    has: (name, code = "expression-syntax") => problems(name).some((problem) => problem.code === code),
    valueIn: (file, name) => workspace.configurationAround(pathOf(file)).value(name)?.text,
  };
}

test("an unsaved edit changes another file's findings, until it is closed", () => {
  const { workspace, pathOf, type, has } = start({
    "site/condor_config": `${ROOT}OURS = (true\n`,
    "site/config.d/a": "",
  });
  type("config.d/a", "");
  expect(has("condor_config")).toBe(false);
  type("config.d/a", "START = $(OURS)\n");
  expect(has("condor_config")).toBe(true);
  workspace.close(pathOf("config.d/a"));
  expect(problemsIn(workspace).size).toBe(0);
});

test("one tree's files share a configuration, and an unchanged file keeps its source", () => {
  const { workspace, pathOf, type } = start({ "site/condor_config": ROOT, "site/config.d/a": "" });
  type("condor_config", ROOT);
  const { source } = workspace.file(pathOf("condor_config"));
  type("config.d/a", "A = 1\n");
  const [root, other] = ["condor_config", "config.d/a"].map((name) => workspace.file(pathOf(name)));
  expect(root.configuration).toBe(other.configuration);
  expect(root.source).toBe(source);
});

test("two hosts of one tree keep their own values", () => {
  const root = "LOCAL_CONFIG_FILE = $(CONFIG_ROOT)/hosts/$(HOSTNAME)\n";
  const { valueIn } = start({ "site/condor_config": root, "site/hosts/a": "A = 1\n", "site/hosts/b": "A = 2\n" });
  expect([valueIn("hosts/a", "A"), valueIn("hosts/b", "A")]).toEqual(["1", "2"]);
});

test("a file that appears on the disk is noticed, even in a new folder, and so is its change", async () => {
  const { pathOf, type, has } = start({ "site/condor_config": ROOT });
  type("condor_config", ROOT);
  expect(has("config.d/a")).toBe(false);
  mkdirSync(pathOf("config.d"));
  writeFileSync(pathOf("config.d/a"), BROKEN);
  await expect.poll(() => has("config.d/a")).toBe(true);
  writeFileSync(pathOf("config.d/a"), "");
  await expect.poll(() => has("config.d/a")).toBe(false);
});

test("a byte-order mark that the editor hides is reported", () => {
  const { type, has } = start({ "site/a.conf": "\uFEFFA = 1\n" });
  type("a.conf", "A = 2\n");
  expect(has("a.conf", "file-encoding")).toBe(true);
});

test("an untitled document is a lone fragment", () => {
  const { workspace } = start({ "site/condor_config": ROOT });
  workspace.edit("untitled:Untitled-1", BROKEN);
  const problems = problemsIn(workspace);
  expect([...problems.keys()]).toEqual(["untitled:Untitled-1"]);
  expect(problems.get("untitled:Untitled-1")).toContainEqual(expect.objectContaining({ code: "expression-syntax" }));
});

test("a name in an effective configuration leads to the real file, and nothing there is a finding", () => {
  const { workspace, pathOf } = start({ "site/a.conf": BROKEN });
  const uri = uriOfMadeUp({ kind: "effective", daemon: "STARTD", file: pathOf("a.conf") });
  workspace.edit(uri, BROKEN);
  expect(definitionsAt(workspace.file(uri), 1)).toMatchObject([{ uri: uriOfPath(pathOf("a.conf")) }]);
  expect(problemsIn(workspace).size).toBe(0);
});

test("a huge file says that it is not checked", () => {
  const { type, problems } = start({ "site/a.conf": "" });
  type("a.conf", "#".repeat(5 << 20));
  expect(problems("a.conf")).toMatchObject([{ message: expect.stringContaining("too large") }]);
});

test("the settings choose the release and the machine", () => {
  const chosen = settings({ condorVersion: "9.0.1", machine: { DETECTED_MEMORY: "64" } });
  const { valueIn } = start({
    "site/a.conf": "A = $(CONDOR_VERSION) $(DETECTED_MEMORY)\n",
    "site/poolkeeper.jsonc": chosen,
  });
  expect(valueIn("a.conf", "A")).toBe("9.0.1 64");
});

test("new settings count at once, and broken ones leave the last good ones in effect", async () => {
  const { pathOf, type, has, problems } = start({ "site/a.conf": "" });
  type("a.conf", BROKEN);
  expect(has("a.conf")).toBe(true);
  writeFileSync(pathOf("poolkeeper.jsonc"), SILENT);
  await expect.poll(() => has("a.conf")).toBe(false);
  writeFileSync(pathOf("poolkeeper.jsonc"), "{");
  await expect.poll(() => problems("poolkeeper.jsonc")[0]?.message).toContain("not valid JSON");
  expect(has("a.conf")).toBe(false);
});

test.skipIf(process.platform === "win32")("settings behind a link count as soon as they are saved", async () => {
  const { pathOf, type, has } = start({ "site/a.conf": "", "dotfiles/settings": settings({}) });
  symlinkSync("../dotfiles/settings", pathOf("poolkeeper.jsonc"));
  type("a.conf", BROKEN);
  expect(has("a.conf")).toBe(true);
  writeFileSync(pathOf("poolkeeper.jsonc"), SILENT);
  await expect.poll(() => has("a.conf")).toBe(false);
});

test.skipIf(process.platform === "win32")("a change to a file behind a link is noticed", async () => {
  const { pathOf, type, valueIn } = start({ "site/condor_config": ROOT, "site/config.d/a": "", "git/b": "B = 1\n" });
  symlinkSync("../../git/b", pathOf("config.d/b"));
  type("config.d/a", "");
  expect(valueIn("config.d/a", "B")).toBe("1");
  writeFileSync(pathOf("../git/b"), "B = 2\n");
  await expect.poll(() => valueIn("config.d/a", "B")).toBe("2");
});

test.each([
  [true, "outside", false],
  [false, "inside", true],
])("with trust %s, the value is from %s", (trusted, value, checked) => {
  const files = { "site/condor_config": "", secret: "A = outside\n", "site/poolkeeper.jsonc": SILENT };
  const { type, has, valueIn } = start(files, { trusted });
  type("condor_config", `${BROKEN}A = inside\ninclude : $(CONFIG_ROOT)/../secret\n`);
  expect(valueIn("condor_config", "A")).toBe(value);
  expect(has("condor_config")).toBe(checked);
});

test("the user's settings count in an untrusted workspace", () => {
  const { type, has } = start({ "site/a.conf": "", "user/poolkeeper/poolkeeper.jsonc": SILENT }, { trusted: false });
  type("a.conf", BROKEN);
  expect(has("a.conf")).toBe(false);
});
