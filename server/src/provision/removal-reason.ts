/** The history is all that will tell a later round that a pilot or a guest was removed for failing. */
import type { ClassAd } from "../classad/ad";

const FAILED = "poolkeeper, since it failed: ";

export function removalReason(reason: string, failed: boolean): string {
  return `${failed ? FAILED : "poolkeeper: "}${reason.replace(/\p{Cc}+/gu, " ")}`;
}

/** The reason that was given, if the job was removed for failing. */
export function failureRemovedFor(ad: ClassAd): string | undefined {
  const reason = ad.string("RemoveReason") ?? "";
  return reason.startsWith(FAILED) ? reason.slice(FAILED.length).replace(/ \(by user .*\)$/, "") : undefined;
}
