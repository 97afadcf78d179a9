import { edit, priority } from "./edit";
import { hold } from "./hold";
import { release } from "./release";
import { remove } from "./remove";
import { submit } from "./submit";
import { vacate } from "./vacate";

/** In the order of the menu and of `--help`. */
export const JOB_ACTIONS = { hold, release, vacate, edit, priority, remove, submit };
