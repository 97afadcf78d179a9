import type { Duty } from "../duty";
import { findQueue, type Queue } from "../own-jobs";
import { dutyName } from "../tags";
import { type Differences, differencesFrom } from "./differences";
import { describeInstalled, findInstalled, findLayout, type Installed } from "./install/installed";
import { layoutOf } from "./install/layout";
import { describeHolder, type Form, formOf, type Holder, isProvablyDead } from "./lease/holder";
import { type Marker, readMarkers } from "./lease/marker";
import type { Report } from "./report";

export interface ControllerStatus {
  readonly duty: string;
  /** "installed": a job or a unit should be running it, but no copy holds the lease. */
  readonly state: "running" | "installed" | "stopped";
  /** Whole sentences. */
  readonly message: string;
  /** The copy that holds the lease. Without `as`, it was started by hand. */
  readonly running?: { readonly host: string; readonly pid: number; readonly release: string; readonly as?: Form };
  /** Where the running copy's settings or release are not these. */
  readonly differs?: Differences;
  /** A unit is seen only by its own account, on the access point. */
  readonly installed: readonly Installed[];
  /** It stays for a day after the controller has stopped. */
  readonly lastDecision?: Report;
}

/** Changes nothing, and needs only READ rights. */
export async function controllerStatus(duty: Duty, signal?: AbortSignal): Promise<ControllerStatus> {
  const queue = await findQueue(duty, signal);
  const [marker] = await readMarkers(queue, signal);
  const layout = await findLayout(queue, signal);
  const installed = await findInstalled(queue, layout, signal);
  const holder = liveHolder(marker);
  const running = holder && { host: holder.host, pid: holder.pid, release: holder.release, as: formOf(holder) };
  const differs = holder && differencesFrom(duty, holder, marker?.report);
  const isStuck = !holder && installed.some(({ holdReason }) => holdReason === undefined);
  const remarks = [
    ...(holder && differs ? describeDifferences(holder, differs) : []),
    ...(isStuck
      ? [`If that lasts, see log.jsonl and errors.txt in ${(layout ?? layoutOf(duty.tag, "~")).folder}.`]
      : []),
  ];
  return {
    duty: dutyName(duty.tag),
    state: running ? "running" : installed.length > 0 ? "installed" : "stopped",
    message: [describe(queue, holder, installed), ...remarks].join(" "),
    running,
    differs,
    installed,
    lastDecision: marker?.report,
  };
}

/** One that was killed on another host counts until its lease runs out. */
export function liveHolder(marker: Marker | undefined): Holder | undefined {
  return marker?.holder && marker.now < marker.until && !isProvablyDead(marker.holder) ? marker.holder : undefined;
}

function describe({ schedd }: Queue, holder: Holder | undefined, installed: readonly Installed[]): string {
  const how = { job: "as a job", systemd: "under systemd", hand: "started by hand" };
  return [
    holder
      ? `The controller is running, ${how[formOf(holder) ?? "hand"]}: ${describeHolder(holder)}.`
      : "The controller is not running.",
    ...installed.map((each) => {
      const why = each.holdReason === undefined ? "." : `: ${each.holdReason}`;
      return `On ${schedd.host}, ${describeInstalled(each)} is ${each.state}${why}`;
    }),
  ].join(" ");
}

function describeDifferences(holder: Holder, { settings, release }: Differences): string[] {
  return [
    ...(settings.length > 0 ? [`Its settings differ from yours in: ${settings.join(", ")}.`] : []),
    ...(release === undefined ? [] : [`It is Poolkeeper ${holder.release}, and this is ${release}.`]),
    ...(formOf(holder) === undefined ? [] : ["Install it again to give it yours."]),
  ];
}
