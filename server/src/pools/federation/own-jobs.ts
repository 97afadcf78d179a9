import type { ClassAd } from "../../classad/ad";
import { sameCollector } from "./addresses";
import { type Marks, withMarks } from "./marks";
import { rosterOf } from "./roster";
import { originalsOf, printCopy, type Queue, trailsOf } from "./trail";
import { mayHaveTravelled, originsOf } from "./whereabouts";

/**
 * A queue without the copies that their originals stand for, and with the whereabouts of those that are away.
 * If the pool is looked at `alone`, no other shows an original, and so the copy stays.
 */
export async function withoutCopies(queue: Queue, ads: readonly ClassAd[], alone: boolean, signal?: AbortSignal) {
  const travellers = ads.filter(mayHaveTravelled);
  if (travellers.length === 0) return ads;
  const originals = await originalsOf(queue, travellers, signal);
  const kept = ads.filter((ad) => {
    const original = originals.get(ad);
    return !original || (alone && original.pool !== queue.pool);
  });
  const trails = await trailsOf(queue, kept.filter(mayHaveTravelled), signal);
  return kept.map((ad) => {
    const [trail, [origin]] = [trails.get(ad), originsOf(ad)];
    if (!trail && !origin) return ad;
    const marks: Marks = {
      ...{ sentBy: trail?.kind, runsIn: trail?.runsIn, runsOn: trail?.slot },
      runsAs: trail?.copy && printCopy(trail.copy),
      copyOf: origin && `${origin.schedd ?? queue.schedd}#${origin.id}`,
    };
    return withMarks(ad, marks);
  });
}

/** Of the queue of a schedd that flocks to the pool, those jobs that run in it. */
export async function visitorsAmong({ pool }: Queue, ads: readonly ClassAd[], from: string, signal?: AbortSignal) {
  const { collectors } = await rosterOf(pool, [], signal);
  const places = [...new Set(ads.map((ad) => ad.string("RemotePool")))];
  const here = places.filter((place) => sameCollector(place, collectors));
  return ads
    .filter((ad) => here.includes(ad.string("RemotePool")))
    .map((ad) => withMarks(ad, { pool: from, sentBy: "flock", runsIn: pool.name, runsOn: ad.string("RemoteHost") }));
}
