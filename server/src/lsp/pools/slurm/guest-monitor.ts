import { slurmDuty } from "../../../provision/slurm/duty";
import { type Guest, openGuests } from "../../../provision/slurm/guest";
import { observe, observePilots, observeSlurm } from "../../../provision/slurm/observe";
import { planPilots } from "../../../provision/slurm/plan";
import type { Site } from "../duties/duties";
import { DutyMonitor } from "../duties/duty-monitor";
import { PartedFeed } from "../duties/parted-feed";
import type { TreeNode } from "../views/branch";
import { guestNode } from "./guest-rows";
import type { CondorPart, Seen, SlurmPart } from "./sections";

export function monitorGuests({ settings, pools, env, logins }: Site, onChange: () => void): GuestMonitor[] {
  return openGuests(settings, pools, env, logins).map((guest) => new GuestMonitor(guest, onChange));
}

/** What is known of one Slurm cluster and its pilots. */
export class GuestMonitor extends DutyMonitor {
  protected readonly ownCommands = ["launchPilots", "retirePilot"] as const;
  protected readonly own: PartedFeed<Seen, SlurmPart, CondorPart>;

  constructor(
    readonly guest: Guest,
    onChange: () => void,
  ) {
    super(slurmDuty(guest), [guest.settings, guest.controller], onChange);
    this.own = new PartedFeed<Seen, SlurmPart, CondorPart>(
      async (signal) => {
        const world = await observe(guest, signal);
        return { ...world, plan: planPilots(world) };
      },
      [(signal) => observeSlurm(guest, signal), (signal) => observePilots(guest, signal)],
      onChange,
    );
  }

  node(): TreeNode {
    const { reading: whole, left: slurm, right: condor } = this.own;
    return guestNode(this.guest, { whole, slurm, condor, controller: this.controller.reading });
  }
}
