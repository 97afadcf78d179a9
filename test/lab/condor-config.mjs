import { layout } from "./layout.mjs";
import { OWNER_VARIABLE } from "./processes.mjs";
import { DOMAIN, ROOT, USERS } from "./users.mjs";

/** A host's whole HTCondor configuration. Nothing of the machine's own is read. */
export function condorConfig(host) {
  const secured = host.secured ? security(host) : [];
  const sections = [identity(host), places(host), secured, MACHINE, PACE, host.network, host.config];
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

const identity = (host) => [
  `CONDOR_HOST = ${host.manager}`,
  `COLLECTOR_HOST = ${host.collector}`,
  `DAEMON_LIST = ${["master", ...host.daemons].join(" ").toUpperCase()}`,
  `UID_DOMAIN = ${DOMAIN}`,
  "TRUST_UID_DOMAIN = true",
  "USE_SHARED_PORT = false",
  "ENABLE_IPV6 = false",
];

const places = (host) => [
  `RELEASE_DIR = ${host.release.prefix}`,
  `LIBEXEC = ${host.release.libexec}`,
  `LOCAL_DIR = ${layout.local(host)}`,
  "LOG = $(LOCAL_DIR)/log",
  "SPOOL = $(LOCAL_DIR)/spool",
  "EXECUTE = $(LOCAL_DIR)/execute",
  "LOCK = $(LOCAL_DIR)/lock",
  "RUN = $(LOCK)",
  "CREATE_LOCKS_ON_LOCAL_DISK = false",
  "LOCAL_CONFIG_FILE =",
  "LOCAL_CONFIG_DIR =",
  "USER_CONFIG_FILE =",
  "# Jobs do not inherit the mark by which the lab finds its processes.",
  `STARTER_JOB_ENVIRONMENT = "${OWNER_VARIABLE}='${host.dir}'"`,
];

// Tokens only: on loopback, FS would let in whoever has an account called "admin" on the machine.
const security = (host) => [
  "TRUST_DOMAIN = $(CONDOR_HOST)",
  `SEC_PASSWORD_DIRECTORY = ${layout.signingKeys(host)}`,
  "SEC_TOKEN_POOL_SIGNING_KEY_FILE = $(SEC_PASSWORD_DIRECTORY)/POOL",
  `SEC_TOKEN_SYSTEM_DIRECTORY = ${layout.tokens(host, ROOT.name)}`,
  "SEC_DEFAULT_AUTHENTICATION = REQUIRED",
  "SEC_DEFAULT_ENCRYPTION = REQUIRED",
  "SEC_DEFAULT_INTEGRITY = REQUIRED",
  "SEC_DEFAULT_AUTHENTICATION_METHODS = IDTOKENS",
  "SEC_CLIENT_AUTHENTICATION_METHODS = IDTOKENS",
  `ALLOW_READ = *@${DOMAIN}, $(ALLOW_DAEMON)`,
  `ALLOW_WRITE = ${identities("submit")}, $(ALLOW_ADMINISTRATOR)`,
  `ALLOW_ADMINISTRATOR = ${identities("administer")}, $(ALLOW_DAEMON)`,
  `ALLOW_DAEMON = condor@${DOMAIN}, condor@$(TRUST_DOMAIN)`,
  "ALLOW_NEGOTIATOR = $(ALLOW_DAEMON)",
  "QUEUE_SUPER_USERS = condor, admin",
];

const MACHINE = [
  "NUM_CPUS = 4",
  "MEMORY = 4096",
  "use feature:PartitionableSlot",
  "# With less than the vacate time, a graceful drain evicts at once.",
  "MAXJOBRETIREMENTTIME = 3600",
  "# Leave the real machine's sysctls, cgroups, mail and containers alone.",
  "ENABLE_KERNEL_TUNING = false",
  "BASE_CGROUP =",
  "MOUNT_UNDER_SCRATCH =",
  "DISCARD_SESSION_KEYRING_ON_STARTUP = false",
  "CONDOR_ADMIN =",
  "MAIL = /bin/true",
  "DOCKER =",
  "SINGULARITY =",
  "JAVA =",
  "ENABLE_URL_TRANSFERS = false",
  "RUNBENCHMARKS = false",
];

const PACE = [
  "# Seconds instead of minutes, so that a change soon shows.",
  "UPDATE_INTERVAL = 2",
  "MASTER_UPDATE_INTERVAL = 5",
  "COLLECTOR_UPDATE_INTERVAL = 5",
  "NEGOTIATOR_UPDATE_INTERVAL = 5",
  "SCHEDD_INTERVAL = 5",
  "SCHEDD_MIN_INTERVAL = 1",
  "NEGOTIATOR_INTERVAL = 2",
  "NEGOTIATOR_MIN_INTERVAL = 1",
  "NEGOTIATOR_CYCLE_DELAY = 1",
  "DEAD_COLLECTOR_MAX_AVOIDANCE_TIME = 1",
  "CCB_RECONNECT_TIME = 1",
];

function identities(right) {
  return USERS.filter((user) => user.may === right)
    .map((user) => `${user.name}@${DOMAIN}`)
    .join(", ");
}
