import { count, duration, someOf } from "../../text/wording";
import type { Daemon } from "./daemon";
import { groupBy } from "./group";

/** Two missed updates at the default pace of one in five minutes. The collector drops an ad after fifteen. */
export const SILENT_SECONDS = 660;
/** HTCondor's manual calls a schedd overloaded from here on. */
const OVERLOADED = 0.95;

/** What is wrong with one daemon, in a few words. */
export function ailmentOf(daemon: Daemon): string | undefined {
  if (isSilent(daemon)) return `silent for ${duration(daemon.silentSeconds)}`;
  return isOverloaded(daemon) ? "overloaded" : undefined;
}

/** What is wrong with a pool, as far as the collector's ads show it. A sentence each, with what to do. */
export function concernsOf(daemons: readonly Daemon[], { meta, via }: { meta?: boolean; via?: string } = {}): string[] {
  // A dump of slots has no daemons, and that says nothing of the pool.
  if (daemons.length === 0) return [];
  const lacks = (type: string) => !daemons.some((daemon) => daemon.type === type);
  const uncorrected = daemons.filter(({ mayCountCopies }) => mayCountCopies).map(({ name }) => name);
  const some = (ill: readonly Daemon[], what: string, cure: string) =>
    ill.length > 0 &&
    `${count(ill.length, "daemon")} ${what}: ${someOf(
      ill.map(({ type, name }) => `${type} ${name}`),
      3,
    )}. ${cure}`;
  return [
    // A meta collector has none of its own, and need not be forwarded those of others.
    !meta &&
      via === undefined &&
      lacks("negotiator") &&
      "No negotiator is listed, so no new job is matched here. Check its log.",
    !meta &&
      lacks("schedd") &&
      (via === undefined
        ? "No schedd is listed, so no queue can be read."
        : `${via} lists no schedd of this pool. If it has one, run "poolkeeper verify". If not, take "via" out of its settings.`),
    uncorrected.length > 0 &&
      `The job totals of ${someOf(uncorrected, 3)} may count a routed or Condor-C job twice, since the schedd was slow or did not answer. Run "poolkeeper jobs" for the queue, or the cause.`,
    some(daemons.filter(isSilent), "stopped reporting", "Check the hosts and their network."),
    some(daemons.filter(isOverloaded), "cannot keep up", "Look for heavy queries or a slow disk."),
  ].filter((concern) => typeof concern === "string");
}

/** How many daemons run each version, oldest first. */
export function versionsOf(daemons: readonly Daemon[]): ReadonlyMap<string, number> {
  const known = daemons.flatMap(({ version }) => version ?? []);
  return groupBy(known, String, ({ length }) => length);
}

/** A collector tells itself how it is doing only every fifteen minutes, and has just answered. */
function isSilent({ type, silentSeconds }: Daemon): boolean {
  return type !== "collector" && silentSeconds > SILENT_SECONDS;
}

/** A negotiator does not wait for work during a cycle, so it is always busy on a large pool. */
function isOverloaded({ type, dutyCycle }: Daemon): boolean {
  return type !== "negotiator" && dutyCycle >= OVERLOADED;
}
