import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { show } from "./command.mjs";
import { withLock } from "./lock.mjs";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs `npm ci` unless node_modules already holds what the lock file names. */
export async function ensureDependencies() {
  await withLock(join(PROJECT, "node_modules"), async () => {
    if (!matchesLockFile(PROJECT)) await installDependencies();
  });
}

export async function installDependencies() {
  // An npm that runs this hands down its own flags, and one of its scripts would come back here.
  const flags = ["--global=false", "--dry-run=false", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"];
  // The standard output of `npm pack` is the tarball's name, and nothing else.
  const installed = await show("npm", ["ci", ...flags], { cwd: PROJECT, stdio: ["ignore", 2, 2] });
  if (!installed) throw new Error("npm ci failed. Its messages are above.");
}

export function matchesLockFile(project) {
  // npm writes this record last, so an interrupted installation has none.
  const record = join(project, "node_modules/.package-lock.json");
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(project, "package-lock.json"))).every(([path, wanted]) =>
    path in installed ? installed[path].version === wanted.version : path === "" || wanted.optional,
  );
}

const packagesIn = (file) => JSON.parse(readFileSync(file, "utf8")).packages;
