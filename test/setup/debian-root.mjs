import { createHash } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cached } from "./cache.mjs";
import { output } from "./command.mjs";
import { DEBIAN, ensureDebianSource } from "./debian.mjs";
import { ensureSystemPackages, findProgram } from "./system.mjs";

const PACKAGES = [
  ...["condor", "iproute2", "openssh-client", "openssh-server", "procps"],
  ...["munge", "slurmctld", "slurmd", "slurm-client", "sudo"],
  // What an access point needs to run the controller.
  ...["nodejs", "systemd"],
];

// Mounts and processes of an interrupted installation must not outlive it.
const CONFINED = ["--pdeathsig", "KILL", "unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"];

/** A whole Debian system with HTCondor and `morePackages` installed, which the lab's hosts share read-only. Needs root. */
export function ensureDebianRoot(morePackages = []) {
  const packages = [...PACKAGES, ...morePackages];
  // A change to the package list makes a new root.
  const edition = createHash("sha256").update(packages.join()).digest("hex").slice(0, 8);
  return cached(`debian-${DEBIAN.version}-root-${edition}`, async (root) => {
    await ensureSystemPackages({ debootstrap: "debootstrap", gpgv: "gpgv" });
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive", LC_ALL: "C", TMPDIR: "/tmp" };
    const confined = (...command) => output("setpriv", [...CONFINED, ...command], { env });
    const aptGet = (...args) => confined(findProgram("chroot"), root, "apt-get", "--yes", ...args);

    const { mirror, keyring } = await ensureDebianSource();
    const options = ["--variant=minbase", `--keyring=${keyring}`];
    await confined(findProgram("debootstrap"), ...options, DEBIAN.suite, root, mirror);
    // Status 101 tells the packages' scripts to start no service.
    await writeFile(join(root, "usr/sbin/policy-rc.d"), "#!/bin/sh\nexit 101\n", { mode: 0o755 });
    await aptGet("install", "--no-install-recommends", ...packages);
    await aptGet("clean");
    await rm(join(root, "etc/resolv.conf"), { force: true });
  });
}
