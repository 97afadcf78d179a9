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
MAXJOBRETIREMENTTIME = ifThenElse($(${isPilot}), ${retirement}, $(MAXJOBRETIREMENTTIME:0))
${makeRoom ? roomPolicy(name, isPilot) : ""}`;
}

function roomPolicy(name: string, isPilot: string): string {
  const latch = `PoolkeeperDrainOf_${name}`;
  const isKept = `ROOM_IS_KEPT_FOR_${name.toUpperCase()}`;
  return `
# After the controller has drained this machine for a pilot, it admits only pilots for so many seconds.
PoolkeeperRoomSeconds = $(PoolkeeperRoomSeconds:${ROOM_SECONDS})
STARTD_ATTRS = $(STARTD_ATTRS) PoolkeeperRoomSeconds

# DrainReason goes when the drain ends. The latch keeps the time of its last change, which tells whose the drain was.
${latch} = ifThenElse(regexp("^poolkeeper controller ${name}(:|$)", MY.DrainReason ?: ""), 1, undefined)
STARTD_LATCH_EXPRS = $(STARTD_LATCH_EXPRS) ${latch}
${isKept} = (MY.${latch}Time >= MY.LastDrainStartTime && time() - MY.LastDrainStopTime < MY.PoolkeeperRoomSeconds)
START = ($(START)) && ($(${isPilot}) || $(${isKept}) =!= true)
`;
}
