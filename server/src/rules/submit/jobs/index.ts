import type { SubmitRule } from "../subject";
import { afterLastQueue } from "./after-last-queue";
import { conflictingCommands } from "./conflicting-commands";
import { missingCommand } from "./missing-command";
import { missingFile } from "./missing-file";
import { noQueue } from "./no-queue";
import { scriptLineEnds } from "./script-line-ends";
import { sharedOutput } from "./shared-output";
import { vmOnWindows } from "./vm-on-windows";
import { wrongUniverse } from "./wrong-universe";

export const JOB_RULES: readonly SubmitRule[] = [
  afterLastQueue,
  conflictingCommands,
  missingCommand,
  missingFile,
  noQueue,
  scriptLineEnds,
  sharedOutput,
  vmOnWindows,
  wrongUniverse,
];
