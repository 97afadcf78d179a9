import { randomBytes } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { output } from "../setup/command.mjs";
import { runLauncher } from "./launchers.mjs";
import { layout } from "./layout.mjs";
import { DOMAIN, ROOT, USERS } from "./users.mjs";

/** Gives each pool's hosts a fresh signing key. */
export async function writeSigningKeys(hosts) {
  const keys = new Map(hosts.map((host) => [host.manager, signingKey()]));
  for (const host of hosts) await writeSecret(layout.signingKeys(host), "POOL", keys.get(host.manager));
}

/** Users get a token for every pool, on every host. Daemons get one for their own pool only. */
export async function issueTokens(hosts) {
  for (const manager of hosts.filter((host) => host.secured && host.fqdn === host.manager)) {
    const members = hosts.filter((host) => host.manager === manager.fqdn);
    await Promise.all([
      issue(manager, "condor", ROOT, members),
      ...USERS.map((user) => issue(manager, user.name, user, hosts)),
    ]);
  }
}

async function issue(manager, identity, holder, hosts) {
  // Not the host's configuration, which a test may have broken on purpose.
  const command = [
    "env",
    "CONDOR_CONFIG=ONLY_ENV",
    `_CONDOR_TRUST_DOMAIN=${manager.fqdn}`,
    `_CONDOR_SEC_TOKEN_POOL_SIGNING_KEY_FILE=${join(layout.signingKeys(manager), "POOL")}`,
    "_CONDOR_NO_DNS=true",
    `_CONDOR_DEFAULT_DOMAIN_NAME=${DOMAIN}`,
    "condor_token_create",
    ...["-identity", `${identity}@${DOMAIN}`],
  ];
  const token = await output(runLauncher(manager, ROOT.name), command);
  for (const host of hosts) await writeSecret(layout.tokens(host, holder.name), manager.fqdn, token);
}

// HTCondor unscrambles the file and cuts the key at its first zero byte. Hexadecimal digits never unscramble to one.
const signingKey = () => randomBytes(32).toString("hex");

async function writeSecret(dir, name, secret) {
  await mkdir(dir, { recursive: true, mode: 0o700 });
  await writeFile(join(dir, name), secret, { mode: 0o600 });
}
