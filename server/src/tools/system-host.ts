import type { Release } from "../catalog/release";
import type { Host } from "../classad/run";

/** This machine's time zone, with the clock stopped at `at`, so that all ads are judged at the same moment. */
export function systemHost(release: Release, at = new Date()): Host {
  const now = Math.floor(at.getTime() / 1000);
  return {
    release,
    now: () => now,
    utcOffset: (seconds) => -60 * new Date(seconds * 1000).getTimezoneOffset() || 0,
    random: Math.random,
  };
}
