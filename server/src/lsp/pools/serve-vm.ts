import { whyReadOnly } from "../../pools/pool";
import { planCure } from "../../provision/vm/launch/cure";
import { offlineHosts } from "../../provision/vm/launch/offline";
import { observeJobs } from "../../provision/vm/observe";
import { planCancel } from "../../provision/vm/requests/cancel";
import { planRemoveGuests } from "../../provision/vm/submit/removal";
import { UserError } from "../../text/errors";
import {
  GetGuestRequests,
  GetGuests,
  GetOfflineHosts,
  PlanGuestRemoval,
  PlanHostReturn,
  PlanRequestCancel,
} from "../protocol";
import { candidatesAmong } from "./duties/duty-rows";
import type { Service } from "./service";
import { findInEachPool } from "./things";
import { requestNode } from "./vm/demand-rows";
import { FleetMonitor } from "./vm/fleet-monitor";
import { guestNode } from "./vm/guest-rows";

export function serveVms({ requests, fleet: pools, duties, plans, reloadSettings }: Service): void {
  function monitorOf(duty: string): FleetMonitor {
    reloadSettings();
    const monitor = duties.get(duty);
    if (monitor instanceof FleetMonitor) return monitor;
    throw new UserError(`${duty} is no fleet of guests.`);
  }

  requests.on(GetGuests, async ({ duty }, signal) => {
    const { fleet } = monitorOf(duty);
    const { schedd, jobs } = await observeJobs(fleet, signal);
    const place = { pool: fleet.pool.name, vmPool: fleet.vmPool.name, schedd };
    const rows = jobs.map((job) => guestNode(place, { job, standing: job.state, slots: [] }));
    return candidatesAmong(place.pool, rows);
  });
  requests.on(PlanGuestRemoval, async ({ duty, targets }, signal) => {
    const monitor = monitorOf(duty);
    return plans.offer(await planRemoveGuests(monitor.fleet, some(targets, "guest"), signal), monitor);
  });
  requests.on(GetGuestRequests, async ({ duty }, signal) => {
    const { fleet } = monitorOf(duty);
    return candidatesAmong(fleet.pool.name, (await observeJobs(fleet, signal)).requests.map(requestNode));
  });
  requests.on(PlanRequestCancel, async ({ duty, targets }, signal) => {
    const monitor = monitorOf(duty);
    return plans.offer(await planCancel(monitor.fleet, some(targets, "request"), signal), monitor);
  });
  requests.on(GetOfflineHosts, (_params, signal) =>
    findInEachPool(pools, async ({ pool }) => {
      const refusal = whyReadOnly(pool);
      if (refusal !== undefined) return { things: [], notes: [refusal] };
      const hosts = await offlineHosts(pool, signal);
      return { things: hosts.map(({ machine, reason }) => ({ value: machine, label: machine, description: reason })) };
    }),
  );
  requests.on(PlanHostReturn, async ({ pool, targets }, signal) => {
    reloadSettings();
    return plans.offer(await planCure(pools.get(pool).pool, some(targets, "host"), signal));
  });
}

function some(targets: readonly string[], noun: string): readonly string[] {
  if (targets.length === 0) throw new UserError(`Choose at least one ${noun}.`);
  return targets;
}
