import type { PoolNames, SeenAds } from "../../catalog/pool-names";
import type { ClassAd } from "../../classad/ad";
import type { WholePool } from "../whole-pool";
import { Tally } from "./tally";

/** Of each kind of ad. Attributes that are named after a GPU's serial number grow with the pool. */
const MOST_NAMES = 3000;
const PLAIN_NAME = /^[A-Za-z_]\w{0,99}$/;

export function summariseNames(pool: string, { slots, queues, failures, noQueues }: WholePool): PoolNames {
  const jobs = queues.flatMap(({ ads }) => ads);
  return {
    pool,
    // A snapshot without slots does not say that the pool has none.
    machine: summarise(slots, slots.length > 0),
    job: summarise(jobs, noQueues === undefined && failures.length === 0),
  };
}

function summarise(ads: readonly ClassAd[], allRead: boolean): SeenAds {
  const byKey = new Map<string, Tally>();
  // Spares millions of names their conversion to lower case.
  const bySpelling = new Map<string, Tally>();
  function firstMet(name: string): Tally {
    const tally = byKey.get(name.toLowerCase()) ?? new Tally(name);
    byKey.set(name.toLowerCase(), tally);
    bySpelling.set(name, tally);
    return tally;
  }
  for (const ad of ads) {
    for (const [name, expr] of ad.entries()) (bySpelling.get(name) ?? firstMet(name)).add(expr);
  }

  const plain = [...byKey.values()].filter(({ name }) => PLAIN_NAME.test(name)).sort((a, b) => b.ads - a.ads);
  const attributes = plain.slice(0, MOST_NAMES).map((tally) => tally.result());
  return {
    ads: ads.length,
    complete: allRead && plain.length <= MOST_NAMES,
    attributes: attributes.sort((a, b) => a.name.localeCompare(b.name, "en")),
  };
}
