/** Builds that do not finish. Those that do are booted in vm-guest.test.mjs. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, beforeEach, expect, test } from "vitest";
import { startSilentMirror } from "../lab/silent-mirror.mjs";
import { waitFor } from "../lab/wait.mjs";
import { capture } from "../setup/command.mjs";
import { PROJECT } from "../setup/dependencies.mjs";
import { ensureImageBuilder } from "../setup/guest-image.mjs";
import { orSkip } from "../setup/or-skip.mjs";

let folder, work, file, mirror, env;
beforeEach(async (context) => {
  mirror = await startSilentMirror();
  folder = mkdtempSync(join(tmpdir(), "poolkeeper-build-"));
  await orSkip(context, ensureImageBuilder());
  // A copy, which any user can read.
  chmodSync(folder, 0o755);
  copyFileSync(join(PROJECT, "dist/poolkeeper.js"), join(folder, "poolkeeper.js"));
  mkdirSync((work = join(folder, "work")));
  file = join(work, "guest.qcow2");
  env = { PATH: process.env.PATH, TMPDIR: work };
});
afterEach(() => {
  mirror.stop();
  rmSync(folder, { recursive: true });
});

const words = (...args) => [join(folder, "poolkeeper.js"), "vm", "build-image", "--mirror", mirror.address, ...args];
const build = (args, options) => capture(process.execPath, words(...args), { env, ...options });
const failure = (status, message) => ({ status, stdout: "", stderr: expect.stringContaining(message) });

test.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s ends the build, and leaves only the old image", async (signal) => {
  writeFileSync(file, "old");
  const child = spawn(process.execPath, words(file, "--overwrite"), { env });
  const download = await mirror.asked;
  child.kill(signal);
  const [[status], said] = await Promise.all([once(child, "close"), text(child.stderr)]);

  expect({ status, said }).toEqual({
    status: 1,
    said: "[1/5] Installing Debian's base system\npoolkeeper: Cancelled.\n",
  });
  await waitFor("the download to end", () => download.destroyed);
  expect(readdirSync(work)).toEqual(["guest.qcow2"]);
  expect(readFileSync(file, "utf8")).toBe("old");
});

test("a mirror that lacks the release is named, and nothing is left", async () => {
  mirror.refuse();
  expect(await build([file])).toEqual(failure(1, `base system failed. Check that ${mirror.address} answers`));
  expect(readdirSync(work)).toEqual([]);
});

test("the file must be new, and its folder must exist", async () => {
  writeFileSync(file, "old");
  expect(await build([file])).toEqual(failure(1, "exists. Give another name, or add --overwrite."));
  expect(await build([work, "--overwrite"])).toEqual(failure(1, "is not a plain file"));
  expect(await build([join(work, "no/guest.qcow2")])).toEqual(failure(1, "There is no folder"));
});

test.each([
  ["--size=1G", "Give a size of at least 1.5G"],
  ["--package=git,condor-", '"condor-" is not the name of a Debian package'],
  ["--mirror=debian", "http or https"],
  ["--mirror=http://me:word@127.0.0.1/", "holds a login"],
])("%s is wrong usage", async (option, message) => {
  expect(await build([file, option])).toEqual(failure(2, message));
});

test("an ordinary user without the tools is told of both", async () => {
  const ending = await build([file], { env: { PATH: work }, uid: 65534, gid: 65534 });
  expect(ending).toEqual(failure(1, "sudo apt-get install qemu-utils util-linux\nBuilding an image takes root"));
});

test("a disk that is too small is found before the work begins", async () => {
  const script = 'mount -t tmpfs -o size=100M small "$TMPDIR" && exec "$@"';
  const ending = await capture("unshare", ["--mount", "sh", "-c", script, "sh", process.execPath, ...words(file)], {
    env,
  });
  expect(ending).toEqual(failure(1, "has 100 MiB free, and the build needs 2048. Make room, or set TMPDIR"));
});
