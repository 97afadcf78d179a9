export const EXECUTE_NODES = "notebook-nodes";
export const MANAGER = "central-manager";
export const ACCESS_POINTS = "access-points";

/** Each is the daemon's entry in DAEMON_LIST, its local name, and what it advertises before the @. */
export const SECOND_STARTD = "NOTEBOOK_STARTD";
export const DEDICATED_NEGOTIATOR = "NOTEBOOK_NEGOTIATOR";

/** Follows EXECUTE or SPOOL, for a second daemon's own. Within those folders, HTCondor would clear it away. */
export const FOLDER_SUFFIX = "-notebooks";

/** Defined on a machine whose slots the file would harm, and which it therefore leaves alone. It says why. */
export const REFUSAL = "NOTEBOOK_SLOTS_REFUSED";

export const heading = (purpose: string) => `# ${purpose} Written by Poolkeeper, version 1.
# It must be read after the site's own files.`;
