/** The running jobs that could give up their slots. */
import type { ClassAd } from "../../../classad/ad";
import { unparseValue } from "../../../classad/unparse";
import { byId, idOf, printId } from "../../../pools/jobs/ids";
import { inQueue } from "../../../pools/jobs/look-up";
import { KIND, PLACEHOLDER_KIND } from "../../../pools/model/tag-names";
import { UNIVERSE } from "../../../pools/model/universe";
import { isNewer, NAME, TAG_VERSION } from "../../tags";
import { isTaken, isUsed, TAKEN_ATTRIBUTES, TAKEN_SECONDS, TAKEN_UNTIL } from "../taken";
import type { Venue, Victim } from "./model";

const ATTRIBUTES = [
  ...["Owner", "RemoteHost", "GlobalJobId", "StartdIpAddr", KIND, NAME, TAG_VERSION, ...TAKEN_ATTRIBUTES],
  ...["CpusProvisioned", "MemoryProvisioned", "GPUsProvisioned"],
];
/** The schedd takes no other universe, and the slot of a job that has flocked is another pool's to give. */
const RUNS_HERE = `JobStatus == 2 && JobUniverse == ${UNIVERSE.vanilla} && isUndefined(RemotePool)`;

/** Everyone's, since the job's owner may not be known yet. */
export function runningPlaceholders(venue: Venue, signal?: AbortSignal): Promise<ClassAd[]> {
  return running(venue, `${KIND} =?= ${unparseValue(PLACEHOLDER_KIND)}`, signal);
}

/** Of one owner, or of all. A job that any duty has tagged is not among them. */
export async function evictableJobs(venue: Venue, owner: string | undefined, signal?: AbortSignal): Promise<Victim[]> {
  const whose = owner === undefined ? "" : ` && Owner =?= ${unparseValue(owner)}`;
  const ads = await running(venue, `isUndefined(${KIND})${whose}`, signal);
  return ads.filter((ad) => !isTaken(ad) && !beganWhileTaken(ad)).map((ad) => toVictim(ad, "job"));
}

/** Those that a job of this owner may have, and that no other caller has taken. */
export function placeholdersFor(owner: string, ads: readonly ClassAd[], { shared }: Pick<Venue, "shared">): Victim[] {
  return ads
    .filter((ad) => !isNewer(ad) && !isTaken(ad) && !isUsed(ad))
    .flatMap((ad) => {
      if (ad.string("Owner") === owner) return toVictim(ad, "own placeholder");
      const isShared = shared.some(({ name, account }) => ad.string(NAME) === name && ad.string("Owner") === account);
      return isShared ? toVictim(ad, "shared placeholder") : [];
    });
}

/** A job that was itself started now has run the least, and would always be the next caller's victim. */
function beganWhileTaken(ad: ClassAd): boolean {
  const left = (ad.number(TAKEN_UNTIL) ?? 0) - (ad.number("JobCurrentStartDate") ?? Infinity);
  return left >= 0 && left <= TAKEN_SECONDS;
}

async function running({ access, schedd }: Venue, which: string, signal?: AbortSignal): Promise<ClassAd[]> {
  const search = { schedd: schedd.name, constraint: `${RUNS_HERE} && ${which}`, attributes: ATTRIBUTES };
  return [...(await inQueue(access, search, signal)).values()].sort((a, b) => byId(idOf(a), idOf(b)));
}

function toVictim(ad: ClassAd, kind: Victim["kind"]): Victim {
  const now = ad.number("ServerTime") ?? Date.now() / 1000;
  return {
    id: printId(idOf(ad)),
    owner: ad.string("Owner") ?? "",
    kind,
    slot: ad.string("RemoteHost") ?? "",
    cores: ad.number("CpusProvisioned") ?? 1,
    memoryMiB: ad.number("MemoryProvisioned") ?? 0,
    gpus: ad.number("GPUsProvisioned") ?? 0,
    ranSeconds: Math.max(0, now - (ad.number("JobCurrentStartDate") ?? now)),
    ad,
  };
}
