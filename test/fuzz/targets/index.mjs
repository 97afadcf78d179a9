import { classad } from "./classad.mjs";
import { config } from "./config.mjs";
import { submit } from "./submit.mjs";
import { tools } from "./tools.mjs";

export const TARGETS = { config, submit, classad, tools };
