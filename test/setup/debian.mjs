import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { capture } from "./command.mjs";
import { findProgram } from "./system.mjs";
import { Unavailable } from "./unavailable.mjs";

/** The release that the lab's daemons come from. */
export const DEBIAN = { version: 13, suite: "trixie" };

const KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";
const DEBOOTSTRAP = "/usr/sbin/debootstrap";

/** The keys that Debian's package lists must be signed with. */
export function debianKeyring() {
  if (existsSync(KEYRING)) return KEYRING;
  throw new Unavailable("Debian's signing keys are not installed. Run: sudo apt-get install -y debian-archive-keyring");
}

/** The address of a Debian mirror: the user's choice, else the one this machine uses, else debootstrap's. */
export async function debianMirror() {
  const mirror = process.env.POOLKEEPER_DEBIAN_MIRROR || (await aptMirror()) || (await debootstrapMirror());
  if (mirror) return mirror;
  throw new Unavailable(
    "No Debian mirror is known. Set POOLKEEPER_DEBIAN_MIRROR, or run: sudo apt-get install -y debootstrap",
  );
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
