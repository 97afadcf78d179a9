import { planLaunch, planRetire } from "../../provision/slurm/by-hand";
import type { Guest } from "../../provision/slurm/guest";
import { joinUp } from "../../provision/slurm/join";
import { observe } from "../../provision/slurm/observe";
import { UserError } from "../../text/errors";
import { type Candidates, GetRetirable, PlanLaunch, PlanRetire } from "../protocol";
import { candidatesAmong } from "./duties/duty-rows";
import type { Service } from "./service";
import { GuestMonitor } from "./slurm/guest-monitor";
import { pilotNode, staleNode } from "./slurm/pilot-rows";

export function serveSlurm({ requests, duties, plans, reloadSettings }: Service): void {
  function monitorOf(duty: string): GuestMonitor {
    reloadSettings();
    const monitor = duties.get(duty);
    if (monitor instanceof GuestMonitor) return monitor;
    throw new UserError(`${duty} is no Slurm cluster.`);
  }

  requests.on(PlanLaunch, async ({ duty, order }, signal) => {
    const monitor = monitorOf(duty);
    return plans.offer(await planLaunch(monitor.guest, order, signal), monitor);
  });
  requests.on(PlanRetire, async ({ duty, targets }, signal) => {
    if (targets.length === 0) throw new UserError("Choose at least one pilot.");
    const monitor = monitorOf(duty);
    return plans.offer(await planRetire(monitor.guest, targets, signal), monitor);
  });
  requests.on(GetRetirable, ({ duty }, signal) => findRetirable(monitorOf(duty).guest, signal));
}

/** Those whose rows would offer it. */
async function findRetirable(guest: Guest, signal: AbortSignal): Promise<Candidates> {
  const world = await observe(guest, signal);
  const { pilots, otherNodes } = joinUp(world);
  const pool = guest.pool.name;
  const rows = [
    ...pilots.map((pilot) => pilotNode({ pool, schedd: world.schedd }, pilot)),
    ...otherNodes.filter(({ stale }) => stale).map(staleNode),
  ];
  return candidatesAmong(pool, rows);
}
