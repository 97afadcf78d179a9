import { fleetDuty, survey } from "../../../provision/vm/duty";
import { type Fleet, openFleets } from "../../../provision/vm/fleet";
import { observeSlots } from "../../../provision/vm/guest-slots";
import { observeJobs } from "../../../provision/vm/observe";
import type { Site } from "../duties/duties";
import { DutyMonitor } from "../duties/duty-monitor";
import { PartedFeed } from "../duties/parted-feed";
import type { TreeNode } from "../views/branch";
import { fleetNode } from "./fleet-rows";
import { type JobsPart, type Seen, seenIn, type SlotsPart } from "./sections";

export function monitorFleets({ settings, pools, env, logins }: Site, onChange: () => void): FleetMonitor[] {
  return openFleets(settings, pools, env, logins).map((fleet) => new FleetMonitor(fleet, onChange));
}

/** What is known of one fleet, in the pool of its VM jobs and in that of its guests. */
export class FleetMonitor extends DutyMonitor {
  protected readonly ownCommands = ["removeGuest", "cancelRequest"] as const;
  protected readonly own: PartedFeed<Seen, JobsPart, SlotsPart>;

  constructor(
    readonly fleet: Fleet,
    onChange: () => void,
  ) {
    super(fleetDuty(fleet), [fleet.settings, fleet.controller, fleet.vmPool.settings], onChange);
    this.own = new PartedFeed<Seen, JobsPart, SlotsPart>(
      async (signal) => {
        const { sight, plan, decision } = await survey(fleet, signal);
        return seenIn(sight, plan, decision.notes);
      },
      [(signal) => observeJobs(fleet, signal), (signal) => observeSlots(fleet, signal)],
      onChange,
    );
  }

  node(): TreeNode {
    const { reading: whole, left: jobs, right: slots } = this.own;
    return fleetNode(this.fleet, { whole, jobs, slots, controller: this.controller.reading });
  }
}
