import type { SlurmOptions } from "./options";

const ROOM_SECONDS = 300;

/** Every knob builds on its earlier value, so the site's own policy and other guests' files still hold. */
export function executeNodeConfig(options: SlurmOptions): string {
  const { name, account, acceptHours, jobHours, makeRoom } = options;
  const isPilot = `IS_PILOT_OF_${name.toUpperCase()}`;
  const retirement = Math.ceil((acceptHours + jobHours) * 3600);
  return `# Pilots of the Slurm guest "${name}". Written by Poolkeeper, version 1.
# It must be read after the files that set the knobs below.

${isPilot} = (TARGET.Owner =?= "${account}" && TARGET.PoolkeeperKind =?= "slurm" && TARGET.PoolkeeperName =?= "${name}")

# In a graceful drain a pilot takes no more work, and leaves when its Slurm jobs end. This gives them the time.
# A pilot that your PREEMPT turns against, such as for its memory or for the machine's owner, gets no more than any job.
MAXJOBRETIREMENTTIME = ifThenElse($(${isPilot}) && !(($(PREEMPT:false)) ?: false), ${retirement}, $(MAXJOBRETIREMENTTIME:0))
${makeRoom ? roomPolicy(name, isPilot) : ""}`;
}

function roomPolicy(name: string, isPilot: string): string {
  const latch = `PoolkeeperOthersDrain_${name}`;
  const mayBeOurs = `DRAIN_MAY_BE_FOR_${name.toUpperCase()}`;
  return `
# After the controller has drained this machine for a pilot, it admits only pilots for so many seconds.
PoolkeeperRoomSeconds = $(PoolkeeperRoomSeconds:${ROOM_SECONDS})
STARTD_ATTRS = $(STARTD_ATTRS) PoolkeeperRoomSeconds

# DrainReason goes when a drain ends, so a latch keeps the time at which someone else's was last seen. The startd takes
# up a new latch only when it restarts, and can miss a drain of a few seconds. Such a drain counts as the controller's.
${latch} = ifThenElse(regexp("^poolkeeper controller ${name}(:|$)", MY.DrainReason) =?= false, 1, undefined)
STARTD_LATCH_EXPRS = $(STARTD_LATCH_EXPRS) ${latch}
${mayBeOurs} = ((MY.${latch}Time >= MY.LastDrainStartTime) =!= true)

# Each guest adds itself to these two, so that none shuts out the pilot that another made room for.
ROOM_IS_FOR_A_GUEST = ($(ROOM_IS_FOR_A_GUEST:false) || $(${mayBeOurs}))
ROOM_IS_FOR_THIS_JOB = ($(ROOM_IS_FOR_THIS_JOB:false) || ($(${mayBeOurs}) && $(${isPilot})))

# A dynamic slot is too young to know whose the drain was, and its parent has decided already.
ROOM_IS_FRESH = (MY.DynamicSlot =!= true && time() - MY.LastDrainStopTime < MY.PoolkeeperRoomSeconds)
ROOM_IS_KEPT = ($(ROOM_IS_FRESH) =?= true && $(ROOM_IS_FOR_A_GUEST))
START = ($(START)) && (!$(ROOM_IS_KEPT) || $(ROOM_IS_FOR_THIS_JOB))
`;
}
