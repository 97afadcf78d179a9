import { minutesOf } from "../../pools/settings/hours";
import type { DesktopOptions } from "./options";

/** When a desktop runs jobs. It sets every knob that the installer's own policy does, so that none of that is left. */
export function desktopPolicy(options: DesktopOptions): string {
  return `# When a desktop runs jobs. Written by Poolkeeper, version 1.

# A file that is read later, such as a host's own, may change any of these.
DESKTOP_IDLE_MINUTES = ${options.idleMinutes}
DESKTOP_MOST_LOAD = ${options.load}
DESKTOP_SUSPEND_MINUTES = ${options.suspendMinutes}
DESKTOP_RESUME_MINUTES = ${options.resumeMinutes}
# ClockMin counts from midnight, and ClockDay from Sunday.
DESKTOP_IN_HOURS = ${inHours(options)}

# Before 23.10.19, 24.0.2 and 24.2.1, a dynamic slot has yet to hear of the keyboard when it is asked to start.
# Its parent has decided already.
DESKTOP_SLOT_IS_NEW = DynamicSlot =?= true && KeyboardIdle == -1
DESKTOP_IS_IDLE = ($(DESKTOP_SLOT_IS_NEW)) || KeyboardIdle >= ($(DESKTOP_IDLE_MINUTES)) * 60
DESKTOP_IS_QUIET = TotalLoadAvg - TotalCondorLoadAvg <= ($(DESKTOP_MOST_LOAD))
DESKTOP_AWAY_SECONDS = min({$(DESKTOP_RESUME_MINUTES), $(DESKTOP_IDLE_MINUTES)}) * 60
# In doubt, as when a number above is mistyped, the owner is back.
DESKTOP_OWNER_IS_BACK = !($(DESKTOP_SLOT_IS_NEW)) && (KeyboardIdle < $(DESKTOP_AWAY_SECONDS)) =!= false
DESKTOP_SUSPEND_ENDS = EnteredCurrentActivity + ($(DESKTOP_SUSPEND_MINUTES)) * 60
DESKTOP_WAITED_ENOUGH = Activity == "Suspended" && (time() >= $(DESKTOP_SUSPEND_ENDS)) =!= false

# A dynamic slot does not ask about load, since a job's own is at first taken for the owner's.
START = ($(DESKTOP_IN_HOURS)) && ($(DESKTOP_IS_IDLE)) && (($(DESKTOP_IS_QUIET)) || DynamicSlot =?= true)
IS_OWNER = START =?= false

# The startd asks PREEMPT about a running job only while WANT_SUSPEND is false.
WANT_SUSPEND = $(DESKTOP_IN_HOURS)
SUSPEND = $(DESKTOP_OWNER_IS_BACK)
CONTINUE = !($(DESKTOP_OWNER_IS_BACK))
PREEMPT = !($(DESKTOP_IN_HOURS)) || ($(DESKTOP_WAITED_ENOUGH))

# A vacated job is asked to go at once, and has this long before it is killed. A guest needs that to power down.
# On Windows the request is no SIGTERM, but a WM_CLOSE to the job's window.
MAXJOBRETIREMENTTIME = 0
WANT_VACATE = true
MachineMaxVacateTime = ${options.vacateSeconds}
KILL = false

# One slot, from which each job takes what it asks for. A change here needs a restart of the startd.
NUM_SLOTS_TYPE_1 = 1
SLOT_TYPE_1 = cpus=100%, memory=${options.memoryPercent}%, disk=100%
SLOT_TYPE_1_PARTITIONABLE = true
# By default no slot hears of the keyboard.
SLOTS_CONNECTED_TO_KEYBOARD = 1000000
SLOTS_CONNECTED_TO_CONSOLE = 1000000
`;
}

function inHours({ hours, weekends }: DesktopOptions): string {
  if (hours === undefined) return "true";
  const [from = 0, until = 0] = minutesOf(hours);
  const daily = `ClockMin >= ${from} ${from < until ? "&&" : "||"} ClockMin < ${until}`;
  return weekends ? `(${daily}) || ClockDay == 0 || ClockDay == 6` : daily;
}
