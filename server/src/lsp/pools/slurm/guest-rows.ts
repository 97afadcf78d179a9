import { partition } from "../../../pools/model/group";
import type { Reading } from "../../../pools/monitor/feed";
import type { ControllerStatus } from "../../../provision/controller/status";
import type { Note } from "../../../provision/duty";
import type { Guest } from "../../../provision/slurm/guest";
import type { Pilot } from "../../../provision/slurm/model";
import { count } from "../../../text/wording";
import { controllerNode, noteBranch } from "../duties/controller-rows";
import { type Branch, joinBranches, listBranch, single, type TreeNode } from "../views/branch";
import { ageOf, failureNode, messageNode, statusOf } from "../views/readings";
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
    failures(slurm.failure === undefined && condor.failure === undefined ? [whole, controller] : [slurm, condor]),
    single(controllerNode(controller)),
    noteBranch(seen ? unsaidWarnings([...seen.notes, ...seen.plan.notes], controller.last?.data) : []),
    single(statusOf(whole) === "loading" && messageNode("loading", "Loading…")),
    seen ? joinedSections(pool.name, seen) : separateSections(pool.name, settings, slurm, condor),
  );
}

/** One cause is shown once, however many queries it has failed. */
function failures(readings: readonly Reading<unknown>[]): Branch {
  const failed = readings.filter(({ failure }) => failure !== undefined);
  return listBranch(
    [...partition(failed, ({ failure = "" }) => failure)],
    ([failure]) => failure,
    ([failure, [{ last }]]) => failureNode(failure, last?.at),
  );
}

/** A running controller's row has those that it found too. */
function unsaidWarnings(notes: readonly Note[], controller: ControllerStatus | undefined): Note[] {
  const said = new Set(controller?.running ? controller.lastDecision?.notes.map(({ code }) => code) : []);
  return notes.filter(({ level, code }) => level === "warning" && !said.has(code));
}
