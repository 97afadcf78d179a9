import { cancelDrain } from "./cancel-drain";
import { drain } from "./drain";
import { escalateDrain } from "./escalate-drain";
import { off } from "./off";
import { on } from "./on";
import { priorityFactor } from "./priority-factor";
import { reconfig } from "./reconfig";
import { restart } from "./restart";

export const DAEMON_ACTIONS = { drain, cancelDrain, escalateDrain, off, on, restart, reconfig, priorityFactor };
