import { chmod, mkdir, writeFile } from "node:fs/promises";
import { output } from "../setup/command.mjs";
import { condorConfig } from "./condor-config.mjs";
import { issueTokens, writeSigningKeys } from "./credentials.mjs";
import { writeLaunchers } from "./launchers.mjs";
import { layout } from "./layout.mjs";
import { ROOT, USERS } from "./users.mjs";

const ACCOUNTS = [ROOT, ...USERS];

/** Makes a scenario's hosts in the lab's folder, ready for their daemons to start. */
export async function provision(labDir, declaredHosts, site) {
  const declared = declaredHosts.map((host) => ({ ...host, dir: layout.host(labDir, host.name) }));
  await mkdir(layout.shared(labDir));
  await chmod(layout.shared(labDir), 0o1777);
  for (const host of declared) await makeFolders(host);

  const hosts = await site.createHosts(labDir, declared);
  await writeSigningKeys(hosts);
  for (const host of hosts) {
    await writeFile(layout.config(host), condorConfig(host));
    for (const user of ACCOUNTS) await writeLaunchers(labDir, host, user, site);
    await output("chmod", ["a+rX", layout.host(labDir, ""), host.dir, layout.config(host), layout.home(host, "")]);
    await giveTo(site.daemonOwner, layout.local(host));
    await giveTo(site.ownerOf(ROOT), layout.signingKeys(host));
  }
  await issueTokens(hosts);
  for (const host of hosts) {
    for (const user of ACCOUNTS) await giveTo(site.ownerOf(user), layout.home(host, user.name));
  }
  return hosts;
}

async function makeFolders(host) {
  for (const folder of ["log", "spool", "execute", "lock"])
    await mkdir(layout.local(host, folder), { recursive: true });
  for (const user of ACCOUNTS) await mkdir(layout.home(host, user.name), { recursive: true });
  await output("chmod", ["-R", "755", layout.local(host)]);
}

async function giveTo(owner, dir) {
  if (owner) await output("chown", ["-R", owner, dir]);
}
