import { edit, priority } from "./edit";
import { hold } from "./hold";
import { release } from "./release";
import { remove } from "./remove";
import { submit } from "./submit";
import { vacate } from "./vacate";

export const JOB_ACTIONS = { hold, release, remove, vacate, edit, priority, submit };
