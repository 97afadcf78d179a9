import { once } from "node:events";
import { realpathSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { output } from "../setup/command.mjs";
import { ensureUnpackedCondor } from "../setup/unpacked-condor.mjs";
import { findProgram, isRoot } from "../setup/system.mjs";
import { describeRelease } from "./release.mjs";
import { DOMAIN } from "./users.mjs";

const NOBODY = 65534;

/** One host as ordinary processes of one account, listening on 127.0.0.1 only. Users differ by their tokens alone. */
export async function loopbackSite() {
  const ownMaster = findProgram("condor_master");
  const unpacked = ownMaster ? undefined : await ensureUnpackedCondor();
  const prefix = ownMaster ? dirname(dirname(realpathSync(ownMaster))) : join(unpacked, "condor");

  // Daemons that are root would switch to accounts that this machine does not have.
  const owner = isRoot() ? `${NOBODY}:${NOBODY}` : undefined;
  const enter = () => (owner ? ["setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"] : []);
  return {
    mode: "loopback",
    tools: describeRelease(prefix).tools,
    enter,
    enterInPlace: enter,
    ownerOf: () => owner,
    daemonOwner: owner,

    async createHosts(labDir, [host]) {
      if (owner) await output("chown", [owner, labDir]);
      const usable = owner && unpacked ? join(await copyForNobody(unpacked, labDir), "condor") : prefix;
      const network = [
        "NETWORK_INTERFACE = 127.0.0.1",
        "BIND_ALL_INTERFACES = false",
        `NETWORK_HOSTNAME = ${host.fqdn}`,
        "# Looking up a name that does not resolve would stall the daemons for minutes.",
        "NO_DNS = true",
        `DEFAULT_DOMAIN_NAME = ${DOMAIN}`,
        "# Daemons that are not root would put their account's name in front.",
        ...["MASTER", "NEGOTIATOR", "SCHEDD"].map((daemon) => `${daemon}_NAME = $(FULL_HOSTNAME)`),
      ];
      const { release } = describeRelease(usable);
      return [{ ...host, release, address: "127.0.0.1", collector: `127.0.0.1:${await freePort()}`, network }];
    },
  };
}

/** Root's home, and so its cache, is closed to others. */
async function copyForNobody(unpacked, labDir) {
  const copy = join(labDir, "unpacked");
  const copyWith = (...options) => output("cp", ["--archive", "--no-target-directory", ...options, unpacked, copy]);
  await copyWith("--link").catch(() => copyWith()); // Links cannot cross file systems.
  return copy;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
