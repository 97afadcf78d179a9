import { securityConfig } from "../new-collector";
import { allowed, type Grant, type Right } from "./grants";

export const META_KEYS = "/etc/condor/meta-keys";

/** Every right is set anew, since the packages' own file lets anyone read and write. */
export function metaConfig(host: string, admin: string, grants: readonly Grant[]): string {
  const list = (right: Right) => allowed(grants, right).join(", ");
  return `# A collector that only lists what other pools forward to it. It has no negotiator.
CONDOR_HOST = ${host}
COLLECTOR_HOST = $(CONDOR_HOST)
DAEMON_LIST = MASTER, COLLECTOR

${securityConfig(`meta.${host}`, META_KEYS)}
ALLOW_READ = $(ALLOW_ADMINISTRATOR), ${admin}@$(UID_DOMAIN), ${list("READ")}
ALLOW_ADVERTISE_STARTD = ${list("ADVERTISE_STARTD")}
ALLOW_ADVERTISE_SCHEDD = ${list("ADVERTISE_SCHEDD")}
ALLOW_ADVERTISE_MASTER = $(ALLOW_DAEMON), ${list("ADVERTISE_MASTER")}`;
}
