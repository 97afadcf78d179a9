import { count, someOf } from "../../../text/wording";
import type { Daemon } from "./census";
import type { DaemonType } from "./target";
import { runningJobs } from "./vitals";

const MEANWHILE: Partial<Record<DaemonType, string>> = {
  startd: "A startd takes no new jobs from the moment that it is told to stop.",
  schedd: "A schedd starts no new jobs from then on. While it is down, nobody can submit to it or see its queue.",
  negotiator: "While a negotiator is down, it matches no jobs. Running jobs carry on.",
  collector: "While a collector is down, its pool cannot be seen or matched. Daemons reappear at their next update.",
};

/** What stopping these daemons peacefully means, in a few sentences however many they are. */
export function describeStop(daemons: readonly Daemon[]): string[] {
  const [startds, schedds] = [busyAmong(daemons, "startd"), busyAmong(daemons, "schedd")];
  const waits = [...describeWait(startds, "startd"), ...describeWait(schedds, "schedd")];
  return [
    ...(waits.length > 0 ? waits : ["No running job holds this up."]),
    ...(waits.length > 0 ? ["The wait has no time limit, and cannot be called off."] : []),
    ...(startds.length > 0 ? ["A job that sets its own MaxJobRetirementTime is still evicted when that is up."] : []),
    ...(schedds.some(({ ad }) => ad.number("TotalSchedulerJobsRunning"))
      ? ["A running DAG can start no more nodes, so the schedd waits until it is held or removed."]
      : []),
    ...new Set(daemons.flatMap(({ type }) => MEANWHILE[type] ?? [])),
  ];
}

function busyAmong(daemons: readonly Daemon[], type: DaemonType): Daemon[] {
  return daemons.filter((daemon) => daemon.type === type && runningJobs(daemon) > 0);
}

function describeWait(busy: readonly Daemon[], type: DaemonType): string[] {
  if (busy.length === 0) return [];
  const total = busy.reduce((sum, daemon) => sum + runningJobs(daemon), 0);
  const names = someOf(busy.map(({ name }) => name));
  return [`${count(busy.length, type)} will first wait for ${count(total, "running job")} to end: ${names}.`];
}
