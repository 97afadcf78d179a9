import { cancelDrain } from "./cancel-drain";
import { drain } from "./drain";
import { escalateDrain } from "./escalate-drain";
import { off } from "./off";
import { on } from "./on";
import { priorityFactor } from "./priority-factor";
import { reconfig } from "./reconfig";
import { restart } from "./restart";

/** In the order of the menu and of `--help`. */
export const DAEMON_ACTIONS = { drain, cancelDrain, escalateDrain, reconfig, restart, off, on, priorityFactor };
