import { allowed, type Grant, type Right } from "./grants";

export const META_KEYS = "/etc/condor/meta-keys";

/** Every right is set anew, since the packages' own file lets anyone read and write. */
export function metaConfig(host: string, admin: string, grants: readonly Grant[]): string {
  const list = (right: Right) => allowed(grants, right).join(", ");
  return `# A collector that only lists what other pools forward to it. It has no negotiator.
CONDOR_HOST = ${host}
COLLECTOR_HOST = $(CONDOR_HOST)
DAEMON_LIST = MASTER, COLLECTOR

# A key and a trust domain of its own: no token of this collector counts in a pool, nor the reverse.
TRUST_DOMAIN = meta.${host}
SEC_PASSWORD_DIRECTORY = ${META_KEYS}
SEC_TOKEN_POOL_SIGNING_KEY_FILE = ${META_KEYS}/POOL
# No key has this name, so the daemons sign nothing. Else a token could be traded for one that escapes its revocation.
SEC_TOKEN_ISSUER_KEY = none
SEC_TOKEN_FETCH_ALLOWED_SIGNING_KEYS = none

# This host's accounts are known by the file system, and everyone else by a token.
UID_DOMAIN = $(CONDOR_HOST)
SEC_DEFAULT_AUTHENTICATION_METHODS = FS, IDTOKENS
SEC_READ_AUTHENTICATION_METHODS = FS, IDTOKENS
SEC_CLIENT_AUTHENTICATION_METHODS = FS, IDTOKENS
SEC_DEFAULT_AUTHENTICATION = REQUIRED
SEC_DEFAULT_ENCRYPTION = REQUIRED
SEC_DEFAULT_INTEGRITY = REQUIRED
SEC_READ_AUTHENTICATION = REQUIRED
SEC_READ_ENCRYPTION = REQUIRED
SEC_READ_INTEGRITY = REQUIRED

ALLOW_DAEMON = condor@$(UID_DOMAIN)
ALLOW_NEGOTIATOR = $(ALLOW_DAEMON)
ALLOW_ADMINISTRATOR = $(ALLOW_DAEMON), root@$(UID_DOMAIN)
ALLOW_WRITE = $(ALLOW_ADMINISTRATOR)
ALLOW_READ = $(ALLOW_ADMINISTRATOR), ${admin}@$(UID_DOMAIN), ${list("READ")}
ALLOW_ADVERTISE_STARTD = ${list("ADVERTISE_STARTD")}
ALLOW_ADVERTISE_SCHEDD = ${list("ADVERTISE_SCHEDD")}
ALLOW_ADVERTISE_MASTER = $(ALLOW_DAEMON), ${list("ADVERTISE_MASTER")}`;
}
