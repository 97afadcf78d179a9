/** What became of placeholders, for the back-off. */
import type { ClassAd } from "../../classad/ad";
import { parseJobName } from "../../pools/jobs/ids";
import { toJob } from "../../pools/model/job";
import type { Placeholder, RemovalCause, World } from "./model";
import { toPlaceholder } from "./placeholder";
import { REMOVAL_CAUSES } from "./wording";

export const ENDING_ATTRIBUTES = ["RemoveReason", "LastHoldReason", "ExitCode", "ExitSignal"];

/** The history is all that will tell a later round why a placeholder was removed. */
export const removalReason = (cause: RemovalCause): string => `poolkeeper: ${REMOVAL_CAUSES[cause]}`;

export function endingsOf(queued: readonly Placeholder[], history: readonly ClassAd[], now: number): World["endings"] {
  return [
    ...queued.flatMap((each) => toEnding(each, each.state === "held" ? wasHeld(each.holdReason) : undefined)),
    ...history.flatMap((ad) => toEnding(toPlaceholder(ad, now), failureOf(ad))),
  ];
}

/** One that has run shows that they can. One that never did, and did not fail, shows nothing. */
function toEnding({ id, owner, shape, since, firstStart }: Placeholder, failure: string | undefined) {
  const about = { owner, shape, cluster: parseJobName(id).cluster };
  if (failure !== undefined) return [{ ...about, at: since, failure: `Placeholder ${id} ${failure}` }];
  return firstStart === undefined ? [] : [{ ...about, at: firstStart }];
}

function failureOf(ad: ClassAd): string | undefined {
  if (toJob(ad).state === "completed") {
    const signal = ad.number("ExitSignal");
    const how = signal === undefined ? `the status ${ad.number("ExitCode") ?? "unknown"}` : `the signal ${signal}`;
    return `ended with ${how}, though it should only sleep.`;
  }
  const reason = ad.string("RemoveReason") ?? "";
  if (reason.startsWith(removalReason("held"))) return wasHeld(ad.string("HoldReason") ?? ad.string("LastHoldReason"));
  return reason.includes("SYSTEM_PERIODIC_REMOVE") ? `was removed by the schedd: ${reason}` : undefined;
}

const wasHeld = (reason = "no reason was given.") => `was held: ${reason}`;
