// The command as a user installs it, outside the checkout, and the manual's own examples run on it.
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { capture, output } from "../setup/command.mjs";
import { PROJECT } from "../setup/dependencies.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureSystemPackages } from "../setup/system.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

const SOUND = "START = Cpus > 1\n";
const BROKEN = "START = Cpus >\n";
const POLICY = "config.d/20 our policy.conf";
const TREE = { condor_config: "LOCAL_CONFIG_DIR = /etc/condor/config.d\n", [POLICY]: BROKEN };

let home, tarball, env;
beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), "pk install-"));
  const prefix = join(home, "prefix");
  env = { HOME: home, PATH: [join(prefix, "bin"), process.env.PATH].join(delimiter), npm_config_offline: "true" };
  tarball = join(
    home,
    (await output("npm", ["pack", "--silent", "--pack-destination", home], { cwd: PROJECT })).trim(),
  );
  await output("npm", ["install", "--global", "--prefix", prefix, tarball], { cwd: home, env });
});
afterAll(() => rm(home, { recursive: true }));

/** The first block of code under a heading of the manual. */
async function example(page, heading) {
  const text = await readFile(join(PROJECT, "docs", page), "utf8");
  return /^```\w+\n(.*?)^```/ms.exec(text.split(`\n## ${heading}\n`)[1])[1];
}

describe("the npm package", () => {
  test("holds the command alone, which runs", async () => {
    const files = await readdir(join(home, "prefix/lib/node_modules/poolkeeper"), { recursive: true });
    expect(files.sort()).toEqual(["LICENSE", "README.md", "dist", "dist/poolkeeper.js", "package.json"]);
    expect(await output("poolkeeper", ["eval", "6 * 7"], { cwd: home, env })).toBe("42\n");
  });

  test("refuses the global installation from git that npm would leave broken", async () => {
    // As in the clone that npm makes in its cache.
    const variables = { npm_config_global: "true", npm_config_cache: join(PROJECT, "..") };
    const ending = await capture(process.execPath, ["test/setup/prepare.mjs"], { cwd: PROJECT, env: variables });
    expect(ending).toMatchObject({ status: 1, stderr: expect.stringContaining("--install-links") });
  });
});

test.for([
  ["condor-config", "condor/config.d/50 site.conf", `WANT_SUSPEND = true\n${BROKEN}`, "WANT_VACATE", /suspend/i],
  ["condor-submit", "my job.sub", "executable = /bin/true\nrank = Cpus >\nqueue\n", "executable", /program/i],
])("Neovim checks, explains and completes %s", async ([filetype, name, text, completion, hover], context) => {
  await orSkip(context, ensureSystemPackages({ nvim: "neovim" }));
  const cwd = temporaryFolder({ [name]: text, ".config/nvim/init.lua": await example("install.md", "Neovim") });
  const args = ["--headless", "-S", join(PROJECT, "test/live/install-neovim.lua"), name];
  expect(JSON.parse(await output("nvim", args, { cwd, env: { ...env, HOME: cwd } }))).toEqual({
    filetype,
    findings: [{ line: 2, code: "expression-syntax" }],
    hover: expect.stringMatching(hover),
    completions: expect.arrayContaining([completion]),
  });
});

test("the pre-commit hook judges what is staged, and leaves nothing behind", async (context) => {
  await orSkip(context, ensureSystemPackages({ git: "git" }));
  const [cwd, TMPDIR] = [join(temporaryFolder(), "our pool"), temporaryFolder()];
  await cp(temporaryFolder(TREE), cwd, { recursive: true });
  const author = ["-c", "user.name=admin", "-c", "user.email=admin@lab.test"];
  const git = (...args) => capture("git", [...author, ...args], { cwd, env: { ...env, TMPDIR } });
  const commit = (...args) => git("commit", "--message", "Change the policy", ...args);
  const refused = { status: 1, stderr: expect.stringContaining(`${POLICY}:1:`) };
  await git("init");
  const hook = await example("checking.md", "Before each commit");
  await writeFile(join(cwd, ".git/hooks/pre-commit"), hook, { mode: 0o755 });

  await git("add", ".");
  await writeFile(join(cwd, POLICY), SOUND);
  expect(await commit()).toMatchObject(refused);

  await git("add", ".");
  await writeFile(join(cwd, POLICY), BROKEN);
  expect(await commit()).toMatchObject({ status: 0 });
  // This stages into an index of its own.
  expect(await commit("--all")).toMatchObject(refused);

  expect((await git("show", `HEAD:${POLICY}`)).stdout).toBe(SOUND);
  expect(await readdir(TMPDIR)).toEqual([]);
});

test("the workflow's steps fail on an error, and leave SARIF with the repository's paths", async () => {
  const cwd = temporaryFolder(TREE);
  await mkdir(join(cwd, "tools"));
  await cp(tarball, join(cwd, "tools/poolkeeper-0.tgz"));
  const prefix = temporaryFolder();
  const runner = { ...env, npm_config_prefix: prefix, PATH: [join(prefix, "bin"), process.env.PATH].join(delimiter) };
  const steps = (await example("checking.md", "In CI")).match(/(?<=- run: ).*/g);

  expect(await capture("sh", ["-ec", steps.join("\n")], { cwd, env: runner })).toMatchObject({ status: 1 });
  const { version, runs } = JSON.parse(await readFile(join(cwd, "poolkeeper.sarif"), "utf8"));
  expect(version).toBe("2.1.0");
  const artifactLocation = { uri: "config.d/20%20our%20policy.conf" };
  expect(runs[0].results.filter(({ level }) => level === "error")).toMatchObject([
    { ruleId: "expression-syntax", locations: [{ physicalLocation: { artifactLocation, region: { startLine: 1 } } }] },
  ]);
});
