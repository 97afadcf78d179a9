import type { ClassAd } from "../../../classad/ad";
import { someOf } from "../../../text/wording";
import { parentNameOf } from "../../model/slot";
import { rounded, sentences } from "../finding";
import type { Cause, Situation } from "../situation";
import { numberOf } from "../values";

const PRIORITY_REASONS = ["insufficient priority", "submitter limit exceeded"];

/** The job would take its user past their fair share, and others with a better claim want the same machines. */
export const userPriority: Cause = (situation) => {
  const { job, offers, submitter, rejection } = situation;
  const { account, name } = submitter;
  const priority = account?.number("Priority");
  if (!account || priority === undefined || !offers?.matching.length) return undefined;
  const [used, share] = [account.number("WeightedResourcesUsed") ?? 0, account.number("SubmitterLimit")];
  const isOverShare = share === undefined || used + (numberOf(situation, "RequestCpus", job) ?? 1) > share;
  const isSaid = PRIORITY_REASONS.includes(rejection?.reason ?? "");
  if (!isSaid && (offers.free.length > 0 || !isOverShare)) return undefined;

  // Of someone who runs nothing in these slots, there is no telling whether their jobs want them.
  const present = usersInMatchingSlots(situation);
  const ahead = waitingAhead(situation, account).filter((ad) => isSaid || present.has(ad.string("Name")));
  if (ahead.length === 0) return undefined;
  const rivals = ahead.map((ad) => `${ad.string("Name") ?? ""} (${rounded(ad.number("Priority") ?? 0)})`);
  return {
    cause: "user-priority",
    certain: false,
    answer: `Users with a better priority than ${name} are waiting too, and get the matching slots first.`,
    evidence: sentences(
      `${name} has priority ${rounded(priority)}, with a factor of ${rounded(account.number("PriorityFactor") ?? 0)}. Lower is served first.`,
      `Ahead, with idle jobs: ${someOf(rivals, 5)}.`,
      share !== undefined && `${name} uses ${rounded(used)}, of a fair share of ${rounded(share)}.`,
      rejection?.sentence,
    ),
    cures: [
      "Wait: a user's priority improves while they use less than others.",
      "Or lower the user's priority factor.",
    ],
  };
};

/** Priority counts only within a group. The best comes first. */
function waitingAhead({ accounts, users = [] }: Situation, own: ClassAd): ClassAd[] {
  const waiting = new Set(users.filter((ad) => (ad.number("IdleJobs") ?? 0) > 0).map((ad) => ad.string("Name")));
  const priorityOf = (ad: ClassAd) => ad.number("Priority") ?? Infinity;
  return accounts
    .filter((ad) => waiting.has(ad.string("Name")) && priorityOf(ad) < priorityOf(own))
    .filter((ad) => ad.string("AccountingGroup") === own.string("AccountingGroup"))
    .sort((a, b) => priorityOf(a) - priorityOf(b));
}

/** Not on their machines: beside a reserved slot run jobs that may never have it. */
function usersInMatchingSlots({ offers, slots = [] }: Situation): Set<string | undefined> {
  const matching = new Set(offers?.matching.map(({ ad }) => parentNameOf(ad)));
  const there = slots.filter((ad) => matching.has(parentNameOf(ad)));
  return new Set(there.map((ad) => ad.string("AccountingGroup") ?? ad.string("RemoteUser")));
}
