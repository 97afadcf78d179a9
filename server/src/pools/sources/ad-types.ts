/** The values of MyType by which the collector's ads are told apart. */
export const SCHEDD_TYPE = "Scheduler";
export const DAEMON_AD_TYPES = ["Collector", "Negotiator", SCHEDD_TYPE, "DaemonMaster"];
export const USER_AD_TYPES = ["Accounting", "Submitter"];

export function isOneOf(types: readonly string[]): string {
  return types.map((type) => `MyType == "${type}"`).join(" || ");
}
