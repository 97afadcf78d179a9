/** What every collector that a recipe starts anew has. */

/** All but who may read and advertise. */
export function securityConfig(trustDomain: string, keys: string): string {
  return `# A key and a trust domain of its own: no token of this pool counts in another, nor the reverse.
TRUST_DOMAIN = ${trustDomain}
SEC_PASSWORD_DIRECTORY = ${keys}
SEC_TOKEN_POOL_SIGNING_KEY_FILE = ${keys}/POOL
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
ALLOW_WRITE = $(ALLOW_ADMINISTRATOR)`;
}

/** They keep a key that is there. */
export function keyCommands(keys: string): string[] {
  return [
    `install -d -m 700 ${keys}`,
    `test -s ${keys}/POOL || (umask 077 && od -An -N32 -tx1 /dev/urandom | tr -d ' \\n' >${keys}/POOL)`,
  ];
}
