import { securityConfig } from "../new-collector";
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

${securityConfig(trustDomain(options), KEYS)}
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
