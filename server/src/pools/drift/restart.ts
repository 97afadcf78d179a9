import { findKnob } from "../../catalog/knobs";

/** Every host's daemons share their files, but these knobs mean something to only one of them. */
const READERS: readonly (readonly [RegExp, string])[] = [
  [
    /^(?:(?:MAX_)?NUM_(?:CPUS|SLOTS)|(?:MAX_)?SLOT|MACHINE_RESOURCE_|(?:RESERVED_)?MEMORY$|STARTD_|COUNT_HYPER)/i,
    "startd",
  ],
  [/^(?:SCHEDD_|SHADOW_|JOB_QUEUE_LOG$)/i, "schedd"],
  [/^COLLECTOR_/i, "collector"],
  [/^NEGOTIATOR_/i, "negotiator"],
];

/** Whom to restart for a change to take effect: "the startd". Nothing, if a reconfig is not known to fall short. */
export function whomToRestart(name: string): string | undefined {
  if (!findKnob(name)?.restart) return undefined;
  const reader = readerOf(name);
  return reader === undefined ? "the master and its daemons" : `the ${reader}`;
}

export function needsRestartOf(subsystem: string, name: string): boolean {
  return whomToRestart(name) !== undefined && [undefined, subsystem.toLowerCase()].includes(readerOf(name));
}

function readerOf(name: string): string | undefined {
  return READERS.find(([pattern]) => pattern.test(name))?.[1];
}
