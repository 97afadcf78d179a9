import type { SubmitRule } from "../subject";
import { misspeltCommand } from "./misspelt-command";
import { misspeltMacro } from "./misspelt-macro";
import { newerCommand } from "./newer-command";
import { removedCommand } from "./removed-command";
import { swallowedSetting } from "./swallowed-setting";

export const NAME_RULES: readonly SubmitRule[] = [
  misspeltCommand,
  misspeltMacro,
  newerCommand,
  removedCommand,
  swallowedSetting,
];
