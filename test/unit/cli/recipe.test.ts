import * as fs from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { addRecipeCommand } from "../../../server/src/cli/recipes";
import { sampleRecipe } from "../../support/recipes";
import { temporaryFolder } from "../../support/temporary-folder";

const CONF = "out/workers/etc/condor/50-sample.conf";
const SCRIPT = "out/head/usr/bin/sample";
const SETTINGS = "poolkeeper/poolkeeper.jsonc";

/** A folder that also holds the user's settings, and the command with a recipe that has every kind of option. */
function place(files = {}) {
  const folder = temporaryFolder(files);
  const at = (name) => path.join(folder, name);
  vi.stubEnv("XDG_CONFIG_HOME", folder);
  onTestFinished(() => void vi.unstubAllEnvs());

  async function run(...args) {
    const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "write").mockReturnValue(true));
    const program = new Command().exitOverride();
    addRecipeCommand(program, [sampleRecipe]);
    const failure = await program.parseAsync(["recipe", "sample", "--yes", ...args], { from: "user" }).then(
      () => undefined,
      ({ message }) => message,
    );
    const [stdout, stderr] = spies.map((spy) => spy.mock.calls.join(""));
    for (const spy of spies) spy.mockRestore();
    return { stdout, stderr, failure };
  }
  return {
    at,
    run,
    write: (...args) => run("--name", "lab", "--out", at("out"), ...args),
    read: (name) => fs.readFileSync(at(name), "utf8"),
    list: () => fs.readdirSync(folder, { recursive: true }).sort(),
  };
}

test("every kind of option has a flag", async () => {
  const { write, read } = place();
  const flags = "--idle-minutes 5 --no-verbose --hosts a --hosts b --features x=a==b --room-cap 2".split(" ");
  await write(...flags, "--sites", '{"name":"far"}');
  expect(JSON.parse(read("out/answers.json"))).toMatchObject({
    version: 1,
    recipe: "sample",
    answers: {
      ...{ idleMinutes: 5, verbose: false, hosts: ["a", "b"], features: { x: "a==b" }, room: { cap: 2 } },
      sites: [{ name: "far", nat: false }],
    },
  });
});

test.each([
  [["--idle-minutes", "x"], "--idle-minutes: Give a number."],
  [["--folder", "/x"], "--folder: It applies only if form is single."],
  [["--features", "x"], "--features: Write it as NAME=VALUE."],
  [["--sites", "x"], "--sites: Give a JSON object."],
  [["--sites", "{}"], "--sites (sites.0.name): This needs an answer."],
  [["--start", "KeybordIdle > 1"], "--start: "],
  [["--form", "single", "--folder", "/../../x"], "cannot be a file's path"],
])("%j writes nothing", async (flags, message) => {
  const { write, list } = place();
  expect((await write(...flags)).failure).toContain(message);
  expect(list()).toEqual([]);
});

test("a dry run shows each file with its machine, and writes nothing", async () => {
  const { write, list } = place();
  const { stdout } = await write("--dry-run", "--add-to-settings");
  expect(stdout).toContain("==== head: /usr/bin/sample (root, 0755): new ====\nsleep 10\n");
  expect(stdout).toContain("install -DCb -o root -m 0755 ./usr/bin/sample /usr/bin/sample");
  const { written, files } = JSON.parse((await write("--dry-run", "--format", "json")).stdout);
  expect([written, files[1]]).toMatchObject([false, { machine: "head", mode: "0755", text: "sleep 10\n" }]);
  expect(list()).toEqual([]);
});

test("the saved answers give the same files, which are left alone", async () => {
  const { write, run, at } = place();
  await write("--motto", "costs $(5)");
  const before = fs.statSync(at(SCRIPT));
  expect(before.mode & 0o777).toBe(0o755);
  const { stdout } = await run("--answers", at("out/answers.json"), "--out", at("out"), "--format", "json");
  expect(JSON.parse(stdout).files.map(({ state }) => state)).toEqual(["same", "same", "same", "same"]);
  expect(fs.statSync(at(SCRIPT))).toMatchObject({ ino: before.ino, mtimeMs: before.mtimeMs });
});

test.each([
  ["{", "is not valid JSON"],
  ['{ "name": "a" }', "is not a file of answers"],
  ['{ "version": 2 }', "is version 2"],
  ['{ "version": 1, "recipe": "other", "answers": {} }', 'for the recipe "other"'],
])("the answers %s are refused", async (text, message) => {
  const { write, at } = place({ "a.json": text });
  expect((await write("--answers", at("a.json"))).failure).toContain(message);
});

test("a file that differs is shown, and --yes does not replace it", async () => {
  const { write, read, list } = place({ [SCRIPT]: "mine\n" });
  const before = list();
  const { stderr, failure } = await write();
  expect(stderr).toContain("- mine\n+ sleep 10");
  expect(failure).toContain("--overwrite");
  expect([list(), read(SCRIPT)]).toEqual([before, "mine\n"]);

  await write("--overwrite");
  expect(read(SCRIPT)).toBe("sleep 10\n");
  expect(list().filter((name) => name.startsWith(SCRIPT))).toEqual([SCRIPT]);
});

test.each([
  ["out/workers", "elsewhere"],
  [CONF, "elsewhere/kept"],
  [CONF, "elsewhere/missing"],
])("a link at %s to %s is not followed", async (link, target) => {
  const { write, at, read } = place({ "elsewhere/kept": "mine" });
  fs.mkdirSync(path.dirname(at(link)), { recursive: true });
  fs.symlinkSync(at(target), at(link));
  expect((await write("--overwrite")).failure).toContain("is a symbolic link");
  expect([fs.readdirSync(at("elsewhere")), read("elsewhere/kept")]).toEqual([["kept"], "mine"]);
});

test("if the settings cannot be written, the files are taken back", async () => {
  const { write, read, list, at } = place({ [SCRIPT]: "mine\n", blocker: "" });
  const before = list();
  const { failure } = await write("--overwrite", "--add-to-settings", "--settings", at("blocker/settings.jsonc"));
  expect(failure).toContain("Nothing was written. Cannot write");
  expect([list(), read(SCRIPT)]).toEqual([before, "mine\n"]);
});

test("the entry is added only if asked for, and replaced only with consent", async () => {
  const original = '{\r\n\t// Ours.\r\n\t"version": 1 // Keep.\r\n}\r\n';
  const { write, read, run, at } = place({ [SETTINGS]: original });
  await write();
  expect(read(SETTINGS)).toBe(original);

  await write("--add-to-settings");
  const added = read(SETTINGS);
  expect(added).toContain(
    '\t// Ours.\r\n\t"version": 1, // Keep.\r\n\t"slurm": [\r\n\t\t{\r\n\t\t\t"name": "lab",\r\n',
  );
  expect((await write("--add-to-settings")).stdout).toContain("entry unchanged");

  const other = ["--name", "lab", "--idle-minutes", "7", "--out", at("other"), "--add-to-settings"];
  expect((await run(...other)).failure).toContain("replace this entry");
  expect([read(SETTINGS), fs.existsSync(at("other"))]).toEqual([added, false]);
  await run(...other, "--overwrite");
  expect(read(SETTINGS)).toBe(added.replace('"idleMinutes": 10', '"idleMinutes": 7'));
});
