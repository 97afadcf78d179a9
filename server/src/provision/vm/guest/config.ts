/** A guest's whole HTCondor configuration. The image's own is not read, so nothing in it can start a schedd. */
import { quoteString } from "../../../classad/printer";
import { UNIVERSE } from "../../../pools/model/universe";
import { GUEST_FLEET, GUEST_NAME, LAUNCHER } from "../../../recipes/vm/names";
import type { Seed } from "../model";

/** Where the guest's scripts keep their files, and where HTCondor keeps its own. */
export const GUEST_ETC = "/etc/poolkeeper-guest";
export const GUEST_VAR = "/var/lib/poolkeeper-guest";

/** When the guest stops taking jobs. */
const WORK_ENDS = "PoolkeeperWorkEnds";
/**
 * A token is checked only as a session begins, so an expired one fails at some later moment, such as the collector's
 * restart. A job that was matched just before has this long to begin.
 */
const TOKEN_MARGIN_SECONDS = 300;

export const START = [
  `TARGET.JobUniverse =!= ${UNIVERSE.vm}`,
  `TARGET.${LAUNCHER} =?= undefined`,
  `(MY.${WORK_ENDS} =?= undefined || time() < MY.${WORK_ENDS})`,
].join(" && ");

/** What the kernel, systemd and HTCondor leave for jobs. */
export function slotMemoryMiB(memoryMiB: number): number {
  return memoryMiB - 192 - Math.ceil(memoryMiB / 32);
}

/** It holds no secret. */
export function guestConfig(seed: Omit<Seed, "token">): string {
  const idleSeconds = Math.ceil(seed.idleSeconds);
  return `RELEASE_DIR = /usr
LIBEXEC = $(RELEASE_DIR)/libexec/condor
LOCAL_DIR = ${GUEST_VAR}
LOCAL_CONFIG_FILE =
LOCAL_CONFIG_DIR =
LOG = $(LOCAL_DIR)/log
LOCK = $(LOCAL_DIR)/lock
RUN = $(LOCAL_DIR)/lock
SPOOL = $(LOCAL_DIR)/spool
EXECUTE = $(LOCAL_DIR)/execute
use SECURITY : recommended_v9_0

# Each of these would delay the slot, by many seconds under emulation.
ENABLE_KERNEL_TUNING = false
RUNBENCHMARKS = false
FILETRANSFER_PLUGINS = $(LIBEXEC)/curl_plugin, $(LIBEXEC)/data_plugin

include ifexist : ${GUEST_ETC}/site.conf

DAEMON_LIST = MASTER, STARTD
CONDOR_HOST = ${seed.collector}
COLLECTOR_HOST = $(CONDOR_HOST)
CCB_ADDRESS = $(COLLECTOR_HOST)
ENABLE_IPV6 = false
SEC_TOKEN_SYSTEM_DIRECTORY = ${GUEST_ETC}/tokens

# Jobs run as nobody, who can read neither the token nor the seed.
STARTER_ALLOW_RUNAS_OWNER = false

NUM_CPUS = ${seed.cores}
MEMORY = ${slotMemoryMiB(seed.memoryMiB)}
use FEATURE : PartitionableSlot
${GUEST_NAME} = ${quoteString(seed.name)}
${GUEST_FLEET} = ${quoteString(seed.fleet)}
${WORK_ENDS} = ${Math.floor(seed.tokenExpires) - TOKEN_MARGIN_SECONDS}
STARTD_ATTRS = $(STARTD_ATTRS) ${GUEST_NAME} ${GUEST_FLEET} ${WORK_ENDS}
START = ${START}

# The startd looks for claims as it updates its ads, so it must do that several times in the idle time.
STARTD_NOCLAIM_SHUTDOWN = ${idleSeconds}
UPDATE_INTERVAL = ${Math.min(120, Math.max(5, Math.floor(idleSeconds / 6)))}
`;
}
