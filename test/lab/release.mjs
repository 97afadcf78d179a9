import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

// Debian's and Red Hat's packages, older Debian packages, and the tarball.
const LIBEXEC_FOLDERS = ["libexec/condor", "lib/condor/libexec", "libexec"];

/** An installation of HTCondor under `prefix`, which lies within `root` when seen from here. */
export function describeRelease(prefix, root = "/") {
  const libexec = LIBEXEC_FOLDERS.map((folder) => join(prefix, folder)).find((dir) => existsSync(join(root, dir)));
  const programs = ["bin", "sbin"].flatMap((folder) => readdirSync(join(root, prefix, folder)));
  const tools = [...new Set(programs)].filter((name) => name.startsWith("condor_"));
  return { release: { prefix, libexec: libexec ?? join(prefix, "libexec") }, tools };
}
