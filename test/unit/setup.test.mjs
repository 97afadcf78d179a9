import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { cached, isCached } from "../setup/cache.mjs";
import { matchesLockFile } from "../setup/dependencies.mjs";
import { runStage, summarize } from "../setup/stages.mjs";
import { Unavailable } from "../setup/unavailable.mjs";

let dir;
beforeEach(async () => {
  dir = await mkdtemp(join(tmpdir(), "pk-setup-"));
  vi.stubEnv("POOLKEEPER_CACHE", dir);
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(dir, { recursive: true });
});

describe("the cache", () => {
  const writes = (name) => vi.fn((folder) => writeFile(join(folder, name), ""));

  test("installs once for runs that ask at the same time", async () => {
    const install = writes("file");
    const folders = await Promise.all([1, 2, 3].map(() => cached("thing", install)));
    expect(folders).toEqual(Array(3).fill(join(dir, "thing")));
    expect(install).toHaveBeenCalledOnce();
  });

  test("starts afresh after a failure", async () => {
    const failing = (folder) => writes("half")(folder).then(() => Promise.reject(new Error("no network")));
    await expect(cached("thing", failing)).rejects.toThrow("no network");
    expect(isCached("thing")).toBe(false);
    expect(await readdir(await cached("thing", writes("whole")))).toEqual(["whole"]);
    expect(isCached("thing")).toBe(true);
  });

  test("takes over from a run that was killed", async () => {
    const script = `import { cached } from ${JSON.stringify(new URL("../setup/cache.mjs", import.meta.url))};
      import { writeFileSync } from "node:fs";
      await cached("thing", (folder) => new Promise(() => console.log(writeFileSync(folder + "/half", ""))));`;
    const other = spawn(process.execPath, ["--input-type=module", "--eval", script]);
    onTestFinished(() => other.kill("SIGKILL"));
    await once(other.stdout, "data");
    const waiting = cached("thing", writes("whole"));
    other.kill("SIGKILL");
    expect(await readdir(await waiting)).toEqual(["whole"]);
  });
});

describe("node_modules", () => {
  const wanted = { "": {}, a: { version: "2" }, otherPlatform: { version: "1", optional: true } };

  test.each([
    ["absent", undefined, false],
    ["short of a package", {}, false],
    ["of another version", { a: { version: "1" } }, false],
    ["short of an optional package only", { a: { version: "2" } }, true],
  ])("%s", async (_, installed, matches) => {
    await writeFile(join(dir, "package-lock.json"), JSON.stringify({ packages: wanted }));
    if (installed) {
      await mkdir(join(dir, "node_modules"));
      await writeFile(join(dir, "node_modules/.package-lock.json"), JSON.stringify({ packages: installed }));
    }
    expect(matchesLockFile(dir)).toBe(matches);
  });
});

describe("a stage of npm test", () => {
  const missing = [() => Promise.reject(new Unavailable("Run: this"))];
  const broken = [() => Promise.reject(new Error("a bug"))];

  test.each([
    ["with all it needs", {}, { succeeds: true }, "passed"],
    ["whose command fails", {}, { succeeds: false }, "failed"],
    ["lacking a need", { needs: missing }, {}, "skipped"],
    ["lacking a need in CI", { needs: missing }, { strict: true }, "failed"],
    ["lacking a want", { wants: missing }, { succeeds: true }, "partly skipped"],
    ["lacking a want in CI", { wants: missing }, { strict: true, succeeds: true }, "failed"],
    ["whose set-up is broken", { needs: broken }, { succeeds: true }, "failed"],
  ])("%s", async (_, stage, { strict, succeeds }, outcome) => {
    expect(await runStage(stage, { strict, execute: () => succeeds })).toMatchObject({ outcome });
  });

  test("says in the summary why it was skipped", async () => {
    const result = await runStage({ name: "live", needs: missing }, {});
    expect(summarize([result])).toMatch(/^live +skipped +\d+ s\n +Run: this$/);
  });

  test("ends the summary with one line for root, which also has what a skipped stage wants", async () => {
    const lacks = (...packages) => [() => Promise.reject(new Unavailable("Not installed.", { packages }))];
    const stages = [
      { name: "editor", wants: lacks("chromium", "make") },
      { name: "live", needs: lacks("debootstrap"), wants: lacks("neovim", "chromium") },
    ];
    const summary = summarize(await Promise.all(stages.map((stage) => runStage(stage, { execute: () => true }))));
    expect(summary.match(/sudo.*/g)).toEqual([
      "sudo sh -c 'apt-get update; apt-get install -y --no-install-recommends chromium debootstrap make neovim'",
    ]);
  });
});
