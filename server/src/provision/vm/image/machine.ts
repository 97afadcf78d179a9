/** What the machine that builds an image must have. */
import { existsSync } from "node:fs";
import { statfs } from "node:fs/promises";
import { UserError } from "../../../text/errors";
import { findProgram } from "../../../tools/find-program";

export const KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

const PACKAGE_BY_PROGRAM = {
  debootstrap: "debootstrap",
  "mkfs.ext4": "e2fsprogs",
  "qemu-img": "qemu-utils",
  setpriv: "util-linux",
  sfdisk: "fdisk",
  unshare: "util-linux",
};

/** Names all that is lacking at once. */
export function checkMachine(env: NodeJS.ProcessEnv): void {
  if (process.platform !== "linux" || process.arch !== "x64") {
    throw new UserError("An image can be built only on Linux for x86-64. Build it there, and copy it.");
  }
  const missing = Object.entries(PACKAGE_BY_PROGRAM).filter(([program]) => !findProgram(program, env));
  if (!existsSync(KEYRING)) missing.push(["Debian's signing keys", "debian-archive-keyring"]);
  const packages = [...new Set(missing.map(([, name]) => name))].join(" ");
  const faults = [
    missing.length > 0 &&
      `Not installed: ${missing.map(([what]) => what).join(", ")}. On Debian, run: sudo apt-get install ${packages}`,
    process.getuid?.() !== 0 && "Building an image takes root, to install Debian into a folder. Run this under sudo.",
  ].filter((fault) => fault !== false);
  if (faults.length > 0) throw new UserError(faults.join("\n"));
}

export async function checkRoom(folder: string, neededMiB: number, cure: string): Promise<void> {
  const { bavail, bsize } = await statfs(folder);
  const freeMiB = Math.floor((bavail * bsize) / 1024 ** 2);
  if (freeMiB < neededMiB) {
    throw new UserError(`${folder} has ${freeMiB} MiB free, and the build needs ${neededMiB}. Make room, or ${cure}.`);
  }
}
