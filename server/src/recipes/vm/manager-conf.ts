import { GUEST_USER } from "./names";
import type { VmPoolOptions } from "./options";

export const KEYS = "/etc/condor/vm-pool-keys";
export const FLOCK_USER = "flock";
export const READER_USER = "reader";

/** The master, the startd and the shared port each keep connections open, and a starting job adds some. */
const SOCKETS_A_GUEST = 8;
const LEAST_SOCKETS = 20_000;

/** Not the manager's own domain, or a local account called "guest" would be one. */
export const trustDomain = ({ manager }: VmPoolOptions) => `vm-pool.${manager}`;

/** Every right is set anew, since the packages' own file lets anyone read and write. */
export function managerConfig(options: VmPoolOptions): string {
  const sockets = Math.max(LEAST_SOCKETS, options.guests * SOCKETS_A_GUEST);
  return `# The manager of a pool of VM guests. Written by Poolkeeper, version 1.
# It must be read after any other file that sets the knobs below.

CONDOR_HOST = ${options.manager}
COLLECTOR_HOST = $(CONDOR_HOST)
DAEMON_LIST = MASTER, COLLECTOR, NEGOTIATOR

# A key and a trust domain of its own: no token of this pool counts in another, nor the reverse.
TRUST_DOMAIN = ${trustDomain(options)}
SEC_PASSWORD_DIRECTORY = ${KEYS}
SEC_TOKEN_POOL_SIGNING_KEY_FILE = ${KEYS}/POOL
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
ALLOW_READ = $(ALLOW_ADMINISTRATOR), ${options.account}@$(UID_DOMAIN), ${READER_USER}@$(TRUST_DOMAIN), ${FLOCK_USER}@$(TRUST_DOMAIN)
ALLOW_ADVERTISE_SCHEDD = ${FLOCK_USER}@$(TRUST_DOMAIN)
ALLOW_ADVERTISE_STARTD = ${GUEST_USER}@$(TRUST_DOMAIN)
ALLOW_ADVERTISE_MASTER = $(ALLOW_DAEMON), ${GUEST_USER}@$(TRUST_DOMAIN)

# A guest's name ends in its boot's suffix, so a stolen token cannot pass for this host or for one of your machines.
GUEST_NAME_PATTERN = "^([^@]*@)?[a-z0-9-]+-[0-9a-f]{8}([.][^@]*)?$"
IS_FROM_GUEST = (TARGET.AuthenticatedIdentity =?= "${GUEST_USER}@$(TRUST_DOMAIN)")
HAS_GUEST_NAME = (regexp($(GUEST_NAME_PATTERN), TARGET.Name) && regexp($(GUEST_NAME_PATTERN), TARGET.Machine))
COLLECTOR_REQUIREMENTS = !$(IS_FROM_GUEST) || $(HAS_GUEST_NAME) =?= true

# The collector is also the connection broker (CCB) for guests behind NAT, and holds their connections open.
COLLECTOR_MAX_FILE_DESCRIPTORS = ${sockets}
SHARED_PORT_MAX_FILE_DESCRIPTORS = ${sockets}
`;
}
