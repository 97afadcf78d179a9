/** What can be learnt from a daemon itself. An ad outlives a daemon that crashed, and says little of one that stops. */
import { asBuffer } from "../../../text/bytes";
import { fetchLog } from "../../../tools/condor-fetchlog";
import { knobAt } from "../../../tools/condor-knob-at";
import { ToolError } from "../../../tools/tool-error";
import { toSlot } from "../../model/slot";
import type { Access } from "../../pool";
import type { Daemon } from "./census";
import { askStartd, type Startd } from "./startd";

/** A peaceful stop gives jobs 2^31 seconds to retire. */
const ENDLESS_SECONDS = 1e9;
const SCHEDD_JOB_COUNTS = ["TotalRunningJobs", "TotalLocalJobsRunning", "TotalSchedulerJobsRunning"];

/** `down` also stands for one that turns our queries away. A `silent` one hangs, or could not be asked. */
export type Pulse = { readonly state: "up"; readonly pid: string } | { readonly state: "down" | "silent" };

export async function pulseOf({ runner }: Access, { address }: Daemon, signal?: AbortSignal): Promise<Pulse> {
  if (address === undefined) return { state: "silent" };
  try {
    return { state: "up", pid: await runner.run(knobAt(address, "PID"), signal) };
  } catch (error) {
    if (!(error instanceof ToolError) || error.kind === "cancelled") throw error;
    const neverAsked = error.kind === "no-login" || error.kind === "missing-tool";
    return { state: error.interrupted || neverAsked ? "silent" : "down" };
  }
}

/** Whether another process now answers at the same address. */
export function isReplaced(before: Pulse, now: Pulse): boolean {
  return before.state === "up" && now.state === "up" && now.pid !== before.pid;
}

/** The jobs that a peaceful stop would wait for, by the collector's count. */
export function runningJobs({ startd, ad }: Daemon): number {
  if (startd) return startd.ads.filter((slot) => toSlot(slot).jobId !== undefined).length;
  return SCHEDD_JOB_COUNTS.reduce((sum, name) => sum + (ad.number(name) ?? 0), 0);
}

/** Whether it has been told to stop, and waits for its jobs. */
export async function isStopping(access: Access, daemon: Daemon, signal?: AbortSignal): Promise<boolean> {
  if (daemon.startd) return isRetiringForGood((await askStartd(access, daemon.startd, signal)) ?? daemon.startd);
  return daemon.type === "schedd" && logShowsStop(access, daemon, signal);
}

/** Slots also retire for a drain, which they own up to, and for a better job, which leaves the machine open. */
function isRetiringForGood({ ads, draining }: Startd): boolean {
  const retiring = ads.filter((ad) => toSlot(ad).activity === "Retiring");
  const closed = !draining && ads.every((ad) => ad.boolean("Requirements") === false);
  return retiring.some(
    (ad) =>
      closed || (ad.number("RetirementTimeRemaining") ?? 0) > (ad.number("MaxJobRetirementTime") ?? ENDLESS_SECONDS),
  );
}

/** A schedd's ad shows nothing for minutes, even when it is asked directly. */
async function logShowsStop({ runner, collector }: Access, schedd: Daemon, signal?: AbortSignal): Promise<boolean> {
  try {
    const log = asBuffer(await runner.run(fetchLog(collector, schedd, "SCHEDD"), signal));
    return log.lastIndexOf(" Got SIGTERM. Performing ") > log.lastIndexOf(") STARTING UP\n");
  } catch (error) {
    if (error instanceof ToolError && error.kind !== "cancelled") return false;
    throw error;
  }
}
