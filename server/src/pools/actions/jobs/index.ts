import { edit, priority } from "./edit";
import { hold } from "./hold";
import { release } from "./release";
import { remove } from "./remove";
import { submit } from "./submit";
import { vacate } from "./vacate";

/** Drop `: object`, and the casts in cli/pools/jobs, once ActionId in the protocol has these names. */
export const JOB_ACTIONS: object = { hold, release, remove, vacate, edit, priority, submit };
