import { existsSync } from "node:fs";
import { chmod, mkdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { withLock } from "./lock.mjs";

/** A path in the cache, which lies outside the checkout so that every clone shares it. */
export function cachePath(...parts) {
  const { POOLKEEPER_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(POOLKEEPER_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "poolkeeper"), ...parts);
}

/** Whether `cached(name, …)` has been seen through to its end. */
export function isCached(name) {
  return existsSync(cachePath(name)) && !existsSync(unfinishedMark(name));
}

/**
 * The cache's folder `name`, filled once by `install(dir)`, which is given it empty.
 * Conda prefixes cannot be moved, so the folder is filled in place, and a file beside it says while it is unfinished.
 */
export async function cached(name, install) {
  const dir = cachePath(name);
  if (isCached(name)) return dir;

  await mkdir(cachePath(), { recursive: true });
  await withLock(dir, async () => {
    if (isCached(name)) return;
    console.error(`Installing ${dir}`);
    await writeFile(unfinishedMark(name), "");
    await rm(dir, { recursive: true, force: true });
    await mkdir(dir);
    await chmod(dir, 0o755); // Whatever the umask: the lab's unprivileged users run programs from here.
    await install(dir);
    await rm(unfinishedMark(name));
  });
  return dir;
}

const unfinishedMark = (name) => cachePath(`${name}.unfinished`);
