/** The places in a file that a pool can answer for. Finding them needs no pool. */
import type { PolicySite } from "./policy-sites";
import type { QueueSite } from "./queue-sites";

export { policySites } from "./policy-sites";
export { type QueueSite, queueSites } from "./queue-sites";

export type Site = PolicySite | QueueSite;
