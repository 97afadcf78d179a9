import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { capture } from "./command.mjs";
import { findProgram, installPackages } from "./system.mjs";
import { Unavailable } from "./unavailable.mjs";

/** The release that the lab's daemons come from. */
export const DEBIAN = { version: 13, suite: "trixie" };

const KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";
const DEBOOTSTRAP = "/usr/sbin/debootstrap";

/** A Debian mirror, and the keys that its package lists must be signed with. What is missing is asked for at once. */
export async function ensureDebianSource() {
  const packages = [
    ...(existsSync(KEYRING) ? [] : ["debian-archive-keyring"]),
    ...((await findMirror()) ? [] : ["debootstrap"]),
  ];
  if (packages.length > 0) await installPackages(packages, packages);
  const mirror = await findMirror();
  if (!mirror) throw new Unavailable("No Debian mirror is known. Name one in POOLKEEPER_DEBIAN_MIRROR.");
  return { mirror, keyring: KEYRING };
}

/** The user's choice, else the one this machine uses, else debootstrap's. */
async function findMirror() {
  return process.env.POOLKEEPER_DEBIAN_MIRROR || (await aptMirror()) || (await debootstrapMirror());
}

async function aptMirror() {
  if (!findProgram("apt-get")) return undefined;
  const { stdout } = await capture("apt-get", ["indextargets", "--format", "$(REPO_URI)", "Label: Debian"]);
  return stdout.split("\n").find((address) => /^https?:/.test(address));
}

async function debootstrapMirror() {
  if (!existsSync(DEBOOTSTRAP)) return undefined;
  return /^DEF_MIRROR="(.+)"$/m.exec(await readFile(DEBOOTSTRAP, "utf8"))?.[1];
}
