import type { Reading } from "../../../pools/monitor/feed";
import type { ControllerStatus } from "../../../provision/controller/status";
import type { Guest } from "../../../provision/slurm/guest";
import type { Pilot } from "../../../provision/slurm/model";
import { count } from "../../../text/wording";
import { headBranch } from "../duties/duty-rows";
import { type Branch, joinBranches, type TreeNode } from "../views/branch";
import { ageOf, statusOf } from "../views/readings";
import { joinLines, joinParts } from "../views/wording";
import { type CondorPart, joinedSections, type Seen, separateSections, type SlurmPart } from "./sections";

export interface Readings {
  readonly whole: Reading<Seen>;
  /** What each system says alone. They differ from the whole only while that cannot be read. */
  readonly slurm: Reading<SlurmPart>;
  readonly condor: Reading<CondorPart>;
  readonly controller: Reading<ControllerStatus>;
}

export function guestNode(guest: Pick<Guest, "settings" | "pool">, readings: Readings): TreeNode {
  const { settings, pool } = guest;
  const { whole, condor } = readings;
  const ssh = settings.ssh ?? pool.settings.ssh;
  return {
    kind: "duty",
    status: statusOf(whole),
    label: settings.name,
    description: joinParts(
      ageOf(condor),
      condor.last && describeUse(condor.last.data.pilots, settings.caps),
      pool.name,
      pool.settings.readOnly && "read-only",
    ),
    tooltip: joinLines(
      `Partition ${settings.partition} gets its nodes from pool ${pool.name}, as jobs of ${settings.account}`,
      ssh && `Slurm's tools run on ${ssh}`,
    ),
    commands: statusOf(whole) === "ok" ? ["launchPilots"] : [],
    branch: () => guestBranch(guest, readings),
    expanded: true,
  };
}

function describeUse(queued: readonly Pilot[], caps: Guest["settings"]["caps"]): string {
  const pilots = queued.filter(({ state }) => state !== "leaving");
  const cores = pilots.reduce((sum, pilot) => sum + pilot.cores, 0);
  return `${pilots.length} of ${count(caps.pilots, "pilot")}, ${cores} of ${count(caps.cores, "core")}`;
}

function guestBranch({ pool, settings }: Pick<Guest, "settings" | "pool">, readings: Readings): Branch {
  const { whole, slurm, condor, controller } = readings;
  const seen = whole.failure === undefined ? whole.last?.data : undefined;
  return joinBranches(
    headBranch({ whole, parts: [slurm, condor], controller, notes: seen ? [...seen.notes, ...seen.plan.notes] : [] }),
    seen ? joinedSections(pool.name, seen) : separateSections(pool.name, settings, slurm, condor),
  );
}
