import { capture } from "../setup/command.mjs";
import { findProgram, isRoot } from "../setup/system.mjs";
import { Unavailable } from "../setup/unavailable.mjs";
import { loopbackSite } from "./loopback.mjs";
import { namespaceSite } from "./namespaces.mjs";

const SITES = { loopback: loopbackSite, namespaces: namespaceSite };

/**
 * A site is a way to make hosts on this machine. Choosing one installs what it needs.
 *
 * - `createHosts(labDir, hosts)` adds each host's `release`, `collector` and `network` (config lines).
 * - `enter(host, user)` is a command prefix that acts there as that user; `enterInPlace` is one that never forks.
 * - `ownerOf(user)` and `daemonOwner` are arguments for chown, or undefined where files stay ours.
 * - `tools` names HTCondor's programs.
 */
export async function chooseSite(hostCount, mode = process.env.POOLKEEPER_LAB_MODE, packages = []) {
  if (mode === "none") throw new Unavailable("POOLKEEPER_LAB_MODE=none turns the lab off.");
  if (process.platform !== "linux") throw new Unavailable("The lab's HTCondor daemons run on Linux only.");
  if (mode && !Object.hasOwn(SITES, mode)) {
    throw new Error(`"${mode}" is no mode of the lab. Use loopback, namespaces or none.`);
  }
  if (mode === "loopback" && hostCount > 1) throw new Unavailable("On loopback the lab has room for one host only.");

  if (mode === "namespaces" || hostCount > 1) {
    if (await canMakeNamespaces()) return namespaceSite(packages);
    throw new Unavailable("Hosts in namespaces need root, with the right to make namespaces.");
  }
  const useLoopback = mode === "loopback" || findProgram("condor_master") || !(await canMakeNamespaces());
  return useLoopback ? loopbackSite() : namespaceSite();
}

/** Root in a container often may not. */
async function canMakeNamespaces() {
  if (!isRoot() || !findProgram("unshare")) return false;
  return (await capture("unshare", ["--fork", "--pid", "--net", "--mount-proc", "true"])).status === 0;
}
