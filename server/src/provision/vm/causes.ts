/** The likely causes of a guest's failure. Each is the same for all guests that share it, so that they are told together. */
import type { FleetJob } from "./sight";

const EXPIRED =
  "It never joined, and its token had expired. Check the clocks of its host and the manager, or raise tokenHours.";
const UNKNOWN =
  "It never joined. Check that the image boots, that its host can reach the VM pool's collector, and the collector's " +
  "log for a refused token. On slow hosts, raise joinMinutes.";

/** `due` is when it should have joined at the latest. */
export function whyMissing({ tokenExpires }: FleetJob, due: number): string {
  return tokenExpires <= due ? EXPIRED : UNKNOWN;
}

export function whySilent({ tokenExpires }: FleetJob, now: number): string {
  const cause =
    tokenExpires <= now
      ? "Its token has expired, so it cannot join again."
      : "It may be shutting down, or the collector or its host's network was away.";
  return `It had joined, and the collector no longer hears from it. ${cause}`;
}
