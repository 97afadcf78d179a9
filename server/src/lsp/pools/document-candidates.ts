import { daemonTarget } from "../../pools/actions/targets";
import type { PoolMonitor } from "../../pools/monitor/pool-monitor";
import type { DocumentKind } from "../protocol";
import { findJobs, type Found, fresh } from "./things";
import { daemonDocuments } from "./views/daemon-rows";
import { jobDocuments } from "./views/job-rows";

/** The logs, or the jobs' files, that one pool could show. A snapshot has none. */
export async function findDocuments(
  monitor: PoolMonitor,
  kind: Exclude<DocumentKind, "ad">,
  signal: AbortSignal,
): Promise<Found> {
  const { name: pool, access } = monitor.pool;
  if (!access) return { things: [] };
  if (kind !== "log") return findJobs(monitor, (schedd, job) => jobDocuments({ pool, schedd }, job)[kind], signal);
  const startds = [...(await fresh(monitor.machines)).keys()].map((name) => ({ type: "startd", name }));
  return {
    things: [...(await fresh(monitor.daemons)), ...startds].map((daemon) => {
      return {
        value: daemonDocuments(pool, daemon).log,
        label: daemonTarget(daemon.type, daemon.name),
        description: "",
      };
    }),
  };
}
