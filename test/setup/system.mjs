import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { output } from "./command.mjs";
import { withLock } from "./lock.mjs";
import { Unavailable } from "./unavailable.mjs";

// An ordinary user's PATH leaves these out on Debian.
const ADMIN_FOLDERS = ["/usr/local/sbin", "/usr/sbin", "/sbin"];

export const isRoot = () => process.getuid?.() === 0;

/** The full path of a program, or undefined. */
export function findProgram(name) {
  const folders = [...(process.env.PATH ?? "").split(delimiter).filter(Boolean), ...ADMIN_FOLDERS];
  const endings = process.platform === "win32" ? [".exe", ".cmd", ".bat"] : [""];
  return folders.flatMap((folder) => endings.map((ending) => resolve(folder, name + ending))).find(isProgram);
}

/** Makes sure of some programs, given as `{program: "its Debian package"}`. */
export async function ensureSystemPackages(packageByProgram) {
  const missing = Object.keys(packageByProgram).filter((program) => !findProgram(program));
  if (missing.length > 0) await installPackages(missing, [...new Set(missing.map((name) => packageByProgram[name]))]);
}

/** Installs Debian's `packages`, for want of `missing`. Only root can. */
export async function installPackages(missing, packages) {
  const problem = `Not installed: ${missing.join(", ")}.`;
  if (!findProgram("apt-get")) {
    throw new Unavailable(`${problem} Install this system's equivalent of Debian's ${packages.join(", ")}.`);
  }
  if (!isRoot()) throw new Unavailable(`${problem} In Debian: ${packages.join(", ")}.`, { packages });

  await withLock("apt", async () => {
    console.error(`Installing the system packages ${packages.join(", ")}`);
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    // One unreachable third-party source fails the update; only the install says whether that mattered.
    await output("apt-get", ["update"], { env }).catch((error) => console.error(error.message));
    await output("apt-get", ["install", "--yes", "--no-install-recommends", ...packages], { env });
  });
}

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
