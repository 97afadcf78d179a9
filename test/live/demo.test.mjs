import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openBrowser } from "../editor/browser.mjs";
import { tracesOf } from "../lab/traces.mjs";
import { waitFor } from "../lab/wait.mjs";
import { PROJECT } from "../setup/dependencies.mjs";
import { ensureChromium, ensureCodeServer } from "../setup/editor.mjs";
import { orSkip } from "../setup/or-skip.mjs";

async function makeTemporary() {
  const dir = await mkdtemp(join(tmpdir(), "pk-"));
  await chmod(dir, 0o711);
  onTestFinished(() => rm(dir, { recursive: true }));
  return dir;
}

/** Runs npm start until it says that it is ready. */
async function npmStart(variables) {
  const TMPDIR = await makeTemporary();
  const env = { ...process.env, TMPDIR, DISPLAY: "", WAYLAND_DISPLAY: "", POOLKEEPER_VSCODE: "", ...variables };
  const child = spawn("npm", ["start"], { cwd: PROJECT, env, detached: true });
  const closed = once(child, "close");
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  async function interrupt() {
    if (isRunning()) process.kill(-child.pid, "SIGINT");
    await closed;
  }
  onTestFinished(interrupt);

  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (printed += chunk));
  await waitFor("npm start to be ready", () => printed.includes("Ctrl-C") || !isRunning(), { timeoutMs: 150_000 });
  expect(printed).toContain("Ctrl-C ends everything");

  const folders = async () => (await readdir(TMPDIR)).filter((name) => name.startsWith("poolkeeper-"));
  const leftovers = async () => [...tracesOf(join(TMPDIR, "poolkeeper-")), ...(await folders())];
  return { printed, interrupt, closed, leftovers };
}

test.for([
  { what: "a live pool", pool: "local", variables: {}, says: "The pool is up" },
  { what: "the snapshot", pool: "recorded", variables: { POOLKEEPER_LAB_MODE: "none" }, says: "No pool can run here" },
])("npm start shows $what in a browser, and Ctrl-C ends everything", async ({ pool, variables, says }, context) => {
  await orSkip(context, ensureCodeServer().then(ensureChromium));
  const { printed, interrupt, leftovers } = await npmStart(variables);
  expect(printed).toContain(says);

  const [, url, password] = /Address: +(http:\/\/127\.0\.0\.1:\S+)\s+Password: (\S+)/.exec(printed);
  const { page, close } = await openBrowser({ url, password });
  onTestFinished(close);
  page.setDefaultTimeout(60_000);
  await page.goto(url);
  await page.getByRole("treeitem", { name: "condor_config" }).first().waitFor();
  await page.getByRole("tab", { name: "Poolkeeper" }).click();
  for (const name of [pool, "node1.lab.test"]) await page.getByRole("treeitem", { name }).first().waitFor();

  await interrupt();
  await expect.poll(leftovers, { timeout: 30_000 }).toEqual([]);
});

test("npm start prefers a desktop VS Code, here a stand-in, and ends when that closes", async () => {
  const dir = await makeTemporary();
  const code = join(dir, "code");
  await writeFile(code, `#!/bin/sh\necho "$* $(condor_status -master -af Machine)" >>"$0.calls"\n`, { mode: 0o755 });

  const { closed, leftovers } = await npmStart({ POOLKEEPER_VSCODE: code, PATH: dir + delimiter + process.env.PATH });
  expect(await closed).toEqual([0, null]);
  expect((await readFile(`${code}.calls`, "utf8")).trim().split("\n")).toEqual([
    expect.stringMatching(/^--user-data-dir=.+ --install-extension .+poolkeeper\.vsix node1\.lab\.test$/),
    expect.stringMatching(/^--user-data-dir=.+ --extensions-dir=.+\/examples node1\.lab\.test$/),
  ]);
  expect(await leftovers()).toEqual([]);
});

test("the snapshot holds no credential, and no path of the machine that recorded it", async () => {
  const folder = join(PROJECT, "test/demo/snapshot");
  const files = await Promise.all(
    ["slots", "jobs", "daemons"].map((name) => readFile(join(folder, `${name}.ads`), "utf8")),
  );
  const ads = files.join("");
  expect(ads).not.toMatch(/^(\w*ClaimId|Capability|AuthToken\w*) =/im);
  expect(new Set(ads.match(/"\/[^"]*"/g))).toEqual(new Set(['"/bin/sleep"', '"/dev/null"', '"/lab/shared"']));
});
