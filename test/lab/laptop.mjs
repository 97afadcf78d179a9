import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, readdir, readFile, symlink, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { shellWords } from "../setup/shell.mjs";
import { findProgram } from "../setup/system.mjs";
import { layout } from "./layout.mjs";
import { OWNER_VARIABLE } from "./processes.mjs";

/**
 * A new environment like `base`, whose `ssh` logs in to `hosts` as `user`. That is the machine's own program, but it
 * runs in the lab's network and reads only the files in this environment's `$HOME/.ssh`.
 */
export async function makeLaptop(labDir, hosts, user, base) {
  if (hosts.length === 0) throw new Error('No host of the lab has "sshd: true", so a laptop would reach nothing.');
  const home = await mkdtemp(join(labDir, "laptop-"));
  const own = (name) => join(home, ".ssh", name);
  await mkdir(own(""));
  await mkdir(join(home, "bin"));

  const config = [];
  const knownHosts = [];
  for (const host of hosts) {
    await copyFile(layout.sshd(host, user), own(host.name));
    knownHosts.push(`${host.fqdn} ${await readFile(layout.sshd(host, "host.pub"), "utf8")}`);
    config.push(`Host ${host.fqdn} ${host.name}`, `HostName ${host.address}`, `HostKeyAlias ${host.fqdn}`);
    config.push(`IdentityFile ${own(host.name)}`);
  }
  config.push("Host *", `User ${user}`, `IdentityFile ${own("id")}`, "IdentitiesOnly yes", "IdentityAgent none");
  config.push(`UserKnownHostsFile ${own("known_hosts")}`, "GlobalKnownHostsFile /dev/null");
  await writeFile(own("config"), `${config.join("\n")}\n`);
  await writeFile(own("known_hosts"), knownHosts.join(""));

  const ssh = [findProgram("nsenter"), `--target=${hosts[0].pid}`, "--net", findProgram("ssh"), "-F", own("config")];
  const launcher = `#!/bin/sh\nexport ${shellWords(`${OWNER_VARIABLE}=${home}`)}\nexec ${shellWords(...ssh)} "$@"\n`;
  await writeFile(join(home, "bin/ssh"), launcher, { mode: 0o755 });

  const inherited = Object.entries(base).filter(([name]) => !/^(_?condor|ssh)_/i.test(name));
  return { ...Object.fromEntries(inherited), HOME: home, PATH: [join(home, "bin"), base.PATH].join(delimiter) };
}

/** This process's PATH, with a stand-in for each folder that holds HTCondor's tools among others. */
export async function pathWithoutCondor(labDir) {
  const without = async (folder) => {
    if (!existsSync(join(folder, "condor_status"))) return folder;
    const standIn = await mkdtemp(join(labDir, "bin-"));
    const others = (await readdir(folder)).filter((name) => !name.startsWith("condor_"));
    await Promise.all(others.map((name) => symlink(join(folder, name), join(standIn, name))));
    return standIn;
  };
  return (await Promise.all(process.env.PATH.split(delimiter).map(without))).join(delimiter);
}
