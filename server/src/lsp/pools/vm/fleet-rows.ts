import { describeMemory } from "../../../pools/model/wording";
import type { Reading } from "../../../pools/monitor/feed";
import { whyReadOnly } from "../../../pools/pool";
import type { FleetSettings } from "../../../pools/settings/vm";
import type { ControllerStatus } from "../../../provision/controller/status";
import type { Fleet } from "../../../provision/vm/fleet";
import { count } from "../../../text/wording";
import { headBranch } from "../duties/duty-rows";
import { type Branch, joinBranches, type TreeNode } from "../views/branch";
import { ageOf, statusOf } from "../views/readings";
import { joinLines, joinParts } from "../views/wording";
import { type JobsPart, joinedSections, type Seen, separateSections, type SlotsPart } from "./sections";

interface Readings {
  readonly whole: Reading<Seen>;
  /** What each pool says alone. They differ from the whole only while that cannot be read. */
  readonly jobs: Reading<JobsPart>;
  readonly slots: Reading<SlotsPart>;
  readonly controller: Reading<ControllerStatus>;
}

type Shown = Pick<Fleet, "settings" | "pool" | "vmPool">;

export function fleetNode(fleet: Shown, readings: Readings): TreeNode {
  const { settings, pool, vmPool } = fleet;
  const { whole, jobs } = readings;
  return {
    kind: "duty",
    status: statusOf(whole),
    label: settings.name,
    description: joinParts(
      ageOf(jobs),
      jobs.last && describeUse(jobs.last.data, settings.caps),
      `${pool.name} → ${vmPool.name}`,
      pool.settings.readOnly && "read-only",
    ),
    tooltip: joinLines(
      `Its VM jobs run in pool ${pool.name}, as jobs of ${settings.account}, and their guests join pool ${vmPool.name}`,
      `Each has ${count(settings.cores, "core")} and ${describeMemory(settings.memoryMiB)}, from ${settings.image}`,
    ),
    // A guest's token is minted in the VM pool.
    commands: statusOf(whole) === "ok" && whyReadOnly(vmPool) === undefined ? ["submitVmJob"] : [],
    branch: () => fleetBranch(fleet, readings),
    expanded: true,
  };
}

function describeUse({ jobs }: JobsPart, caps: FleetSettings["caps"]): string {
  const counted = jobs.filter(({ state }) => state !== "leaving");
  const waiting = counted.filter(({ state }) => state === "waiting");
  return `${counted.length} of ${count(caps.guests, "guest")}, ${waiting.length} of ${caps.waiting} waiting`;
}

function fleetBranch(fleet: Shown, { whole, jobs, slots, controller }: Readings): Branch {
  const seen = whole.failure === undefined ? whole.last?.data : undefined;
  const [pool, vmPool] = [fleet.pool.name, fleet.vmPool.name];
  return joinBranches(
    headBranch({ whole, parts: [jobs, slots], controller, notes: seen?.notes ?? [] }),
    seen ? joinedSections(seen, pool, vmPool) : separateSections({ pool, vmPool }, jobs, slots),
  );
}
