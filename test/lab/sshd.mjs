import { mkdir, readFile, writeFile } from "node:fs/promises";
import { output } from "../setup/command.mjs";
import { ensureSystemPackages } from "../setup/system.mjs";
import { runLauncher } from "./launchers.mjs";
import { layout } from "./layout.mjs";
import { OWNER_VARIABLE, startProcess } from "./processes.mjs";
import { ROOT, USERS } from "./users.mjs";
import { waitFor } from "./wait.mjs";

/** Starts a host's sshd, with a key of its own, and a key for each user. */
export async function startSshd(host) {
  await ensureSystemPackages({ ssh: "openssh-client" });
  await mkdir(layout.sshd(host));
  await output("chmod", ["755", layout.sshd(host)]);
  for (const name of ["host", ...USERS.map((user) => user.name)]) {
    await output("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-C", name, "-f", layout.sshd(host, name)]);
    await output("chmod", ["644", layout.sshd(host, `${name}.pub`)]);
  }
  const config = [
    `HostKey ${layout.sshd(host, "host")}`,
    `AuthorizedKeysFile ${layout.sshd(host, "%u.pub")}`,
    `Banner ${layout.sshd(host, "banner")}`,
    `SetEnv ${OWNER_VARIABLE}=${host.dir}`,
    "StrictModes no",
    "KbdInteractiveAuthentication no",
    "# Tests fail to log in on purpose.",
    "PerSourcePenalties no",
  ];
  await writeFile(layout.sshd(host, "banner"), "This host is for tests only.\n");
  await writeFile(layout.sshd(host, "config"), `${config.join("\n")}\n`);

  const asRoot = runLauncher(host, ROOT.name);
  const logFile = layout.sshd(host, "log");
  await output(asRoot, ["mkdir", "-p", "-m", "755", "/run/sshd"]);
  const sshd = startProcess(host.dir, [asRoot, "/usr/sbin/sshd", "-De", "-f", layout.sshd(host, "config")], logFile);
  await waitFor(`the sshd of ${host.fqdn} to listen`, async () => {
    const hasEnded = sshd.exitCode !== null;
    const log = await readFile(logFile, "utf8");
    if (hasEnded) throw new Error(`The sshd of ${host.fqdn} died:\n${log}`);
    return log.includes("Server listening");
  });
}
