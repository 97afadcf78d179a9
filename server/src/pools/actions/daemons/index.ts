import { cancelDrain } from "./cancel-drain";
import { drain } from "./drain";

export const DAEMON_ACTIONS = { drain, cancelDrain };
