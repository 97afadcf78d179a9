import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { cached } from "./cache.mjs";
import { output } from "./command.mjs";
import { ensureDebianSource } from "./debian.mjs";
import { PROJECT } from "./dependencies.mjs";
import { ensureSystemPackages, isRoot } from "./system.mjs";
import { Unavailable } from "./unavailable.mjs";

/** What decides an image's contents. A change to one makes a new image. */
const SOURCES = ["build.sh", "packages.ts"].map((name) => join(PROJECT, "server/src/provision/vm/image", name));

/** What `vm build-image` needs. */
export async function ensureImageBuilder() {
  if (!isRoot()) throw new Unavailable("Building a guest's image takes root.");
  await ensureSystemPackages({ debootstrap: "debootstrap", gpgv: "gpgv", "qemu-img": "qemu-utils", sfdisk: "fdisk" });
}

/** The path of a guest's image, built by the built command. Runs share it, so boot only a copy or an overlay. */
export async function ensureGuestImage({ cloudInit = false } = {}) {
  const sources = await Promise.all(SOURCES.map((file) => readFile(file)));
  const edition = createHash("sha256").update(Buffer.concat(sources)).digest("hex").slice(0, 8);
  const imageIn = (dir) => join(dir, "guest.qcow2");
  const dir = await cached(`guest-image-${cloudInit ? "cloud-init" : "plain"}-${edition}`, async (dir) => {
    await ensureImageBuilder();
    const { mirror } = await ensureDebianSource();
    const options = ["--mirror", mirror, ...(cloudInit ? ["--cloud-init"] : [])];
    await output(process.execPath, [
      join(PROJECT, "dist/poolkeeper.js"),
      "vm",
      "build-image",
      imageIn(dir),
      ...options,
    ]);
  });
  return imageIn(dir);
}
