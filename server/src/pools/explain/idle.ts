/** The order in which the causes are tried: what waiting cannot cure comes before what it can. */
import { behindNat } from "./causes/behind-nat";
import { brokenSlots } from "./causes/broken-slots";
import { busy } from "./causes/busy";
import { cannotTell } from "./causes/cannot-tell";
import { concurrencyLimit } from "./causes/concurrency-limit";
import { coolingDown } from "./causes/cooling-down";
import { deferred } from "./causes/deferred";
import { draining } from "./causes/draining";
import { fragmented } from "./causes/fragmented";
import { groupQuota } from "./causes/group-quota";
import { ignored } from "./causes/ignored";
import { lackingResource } from "./causes/lacking-resource";
import { nextCycle } from "./causes/next-cycle";
import { noMatch } from "./causes/no-match";
import { noNegotiator } from "./causes/no-negotiator";
import { noSlots } from "./causes/no-slots";
import { noSubmitterAd } from "./causes/no-submitter-ad";
import { offline } from "./causes/offline";
import { otherUniverse } from "./causes/other-universe";
import { scheddLimit } from "./causes/schedd-limit";
import { slotsRefuse } from "./causes/slots-refuse";
import { userCeiling } from "./causes/user-ceiling";
import { userPriority } from "./causes/user-priority";
import type { Finding } from "./finding";
import type { Cause, Situation } from "./situation";
import { starterOf } from "./universe";

/** For causes that tell of one obstacle, the more exact first. */
function firstOf(...causes: readonly Cause[]): Cause {
  return (situation) => causes.reduce<Finding | undefined>((found, cause) => found ?? cause(situation), undefined);
}

function onlyIf(holds: (situation: Situation) => boolean, cause: Cause): Cause {
  return (situation) => (holds(situation) ? cause(situation) : undefined);
}

function hasPendingClaims({ scheddAd }: Situation): boolean {
  return (scheddAd?.number("NumPendingClaims") ?? 0) > 0;
}

const OF_MATCHED_JOBS: readonly Cause[] = [
  // A deferred job's requirements are false until it is due.
  firstOf(deferred, noSlots, brokenSlots, lackingResource, noMatch, draining, slotsRefuse),
  coolingDown,
  firstOf(noNegotiator, ignored, noSubmitterAd),
  scheddLimit,
  // The negotiator charges a user for matches that cannot be claimed, so failing claims come before the limits on use.
  onlyIf(hasPendingClaims, behindNat),
  concurrencyLimit,
  groupQuota,
  userCeiling,
  onlyIf((situation) => !hasPendingClaims(situation), behindNat),
  // Room that is made for the job would go to those who are ahead of it.
  userPriority,
  onlyIf(
    (situation) => !brokenSlots(situation),
    firstOf(
      offline,
      fragmented,
      onlyIf((situation) => !userPriority(situation), busy),
    ),
  ),
];

const OF_OTHER_JOBS: readonly Cause[] = [firstOf(deferred, scheddLimit, otherUniverse)];

/** The answer, and then whatever else would keep the job idle once that is cured. */
export function whyIdle(situation: Situation): [Finding, ...Finding[]] {
  const causes = starterOf(situation.job) === "negotiator" ? OF_MATCHED_JOBS : OF_OTHER_JOBS;
  const [first, ...others] = causes.flatMap((cause) => cause(situation) ?? []);
  return [first ?? nextCycle(situation) ?? cannotTell(situation), ...others];
}
