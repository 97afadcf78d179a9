/** What each placeholder in a composed knob name stands for. */
import { DAEMONS, SUBSYSTEMS } from "./daemons";
import type { Knob } from "./knob";
import { release } from "./release";

const ACCESS_LEVELS = `ADMINISTRATOR ADVERTISE_MASTER ADVERTISE_SCHEDD ADVERTISE_STARTD CLIENT CONFIG DAEMON DEFAULT
  NEGOTIATOR OWNER READ SOAP WRITE`;
const DEBUG_CATEGORIES = `ACCOUNTANT ALWAYS AUDIT COMMAND CONFIG CRON DAEMONCORE ERROR FULLDEBUG HOSTNAME IDLE JOB KEYBOARD
  LOAD MACHINE MATCH MATERIALIZE NETWORK PERF_TRACE PRIV PROCFAMILY PROTOCOL SECURITY STATS STATUS SYSCALLS TEST THREADS`;
const HOOKS = `EVICT_CLAIM FETCH_WORK JOB_CLEANUP JOB_EXIT JOB_FINALIZE PREPARE_JOB PREPARE_JOB_BEFORE_TRANSFER REPLY_FETCH
  SHADOW_PREPARE_JOB TRANSLATE_JOB UPDATE_JOB_INFO`;

const CLOSED_SETS = new Map<string, readonly string[]>([
  ["<SUBSYS>", SUBSYSTEMS],
  ["<DAEMON>", DAEMONS.map(({ name }) => name)],
  ["<level>", ACCESS_LEVELS.split(/\s+/)],
  ["<LEVEL>", DEBUG_CATEGORIES.split(/\s+/)],
  ["<hook>", HOOKS.split(/\s+/)],
]);
const NUMBERS = new Set(["<N>", "<M>"]);

/** Every word that may stand for the placeholder, if they can be listed. */
export function wordsFor(placeholder: string): readonly string[] | undefined {
  return CLOSED_SETS.get(placeholder);
}

/** Whether the site chooses the word, as it does the name of a cron job or a route. */
export function isFree(placeholder: string): boolean {
  return !CLOSED_SETS.has(placeholder) && !NUMBERS.has(placeholder);
}

export function regexFor(placeholder: string): string {
  if (NUMBERS.has(placeholder)) return "\\d+";
  // Only subgroups have dots in their names. Anywhere else a dot ends a prefix.
  return wordsFor(placeholder)?.join("|") ?? (placeholder === "<groupname>" ? "[\\w.-]+" : "[\\w-]+");
}

/** A name goes when one of its parts does: `CKPT_SERVER_DEBUG` with the daemon, `ALLOW_OWNER` with the level. */
export function removalOf(placeholder: string, word: string): Pick<Knob, "removed" | "instead"> | undefined {
  const upper = word.toUpperCase();
  if (placeholder === "<level>" && upper === "OWNER") {
    return { removed: release(9, 9), instead: "The OWNER access level is gone. Its commands need ADMINISTRATOR." };
  }
  if (placeholder !== "<SUBSYS>" && placeholder !== "<DAEMON>") return undefined;
  const removed = DAEMONS.find(({ name }) => name === upper)?.removed;
  return removed === undefined ? undefined : { removed };
}
