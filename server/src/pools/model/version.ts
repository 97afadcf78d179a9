import { parseRelease, type Release } from "../../catalog/release";
import type { ClassAd } from "../../classad/ad";

/** `23.9.6`, of the daemon or the condor_submit that made the ad. */
export function versionOf(ad: ClassAd): string | undefined {
  return /\d+\.\d+\.\d+/.exec(ad.string("CondorVersion") ?? "")?.[0];
}

export function releaseOf(ad: ClassAd | undefined): Release | undefined {
  return ad && parseRelease(versionOf(ad) ?? "");
}
