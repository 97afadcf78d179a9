import { NEWEST } from "../../../catalog/release";
import type { ClassAd } from "../../../classad/ad";
import { Evaluator } from "../../../classad/evaluator";
import { idOf } from "../../../pools/jobs/ids";
import { groupBy, partition } from "../../../pools/model/group";
import { someOf } from "../../../text/wording";
import { systemHost } from "../../../tools/system-host";
import { byCost, cheapestSet, inOrderOfCost } from "./cheapest";
import { obstacleTo, offerOf } from "./fit";
import { type Choice, isPlaceholder, type Venue, type Victim } from "./model";
import { type Family, readSeating, startdOf } from "./slots";

const MACHINES_A_QUERY = 20;
const MOST_REASONS = 4;
const MOST_NAMED = 4;

export interface Search {
  readonly choice?: Choice;
  /** Why the victims will not do, in whole sentences. */
  readonly reasons: readonly string[];
}

/** The cheapest victims that the job can replace. Slots are read only while their machines could still do better. */
export async function choose(
  venue: Venue,
  job: ClassAd,
  all: readonly Victim[],
  signal?: AbortSignal,
): Promise<Search> {
  const evaluator = new Evaluator(systemHost(NEWEST));
  const machines = [...partition(inOrderOfCost(all, idOf(job).cluster), ({ slot }) => startdOf(slot)).values()];
  const obstacles = new Map<Victim, string>();
  let choice: Choice | undefined;
  while (machines[0] && (!choice || byCost([machines[0][0]], choice.victims) < 0)) {
    const { families, unusable } = await readSeating(
      venue,
      machines.splice(0, MACHINES_A_QUERY).flat(),
      evaluator,
      signal,
    );
    for (const [victim, why] of unusable) obstacles.set(victim, why);
    for (const family of families) {
      const found = chooseWithin(family, job, evaluator);
      if (typeof found === "string") for (const victim of family.slots.keys()) obstacles.set(victim, found);
      else if (!choice || byCost(found.victims, choice.victims) < 0) choice = found;
    }
  }
  return choice ? { choice, reasons: [] } : { reasons: describe(obstacles) };
}

/** Or why not even all of them will do. */
export function chooseWithin({ parent, slots }: Family, job: ClassAd, evaluator: Evaluator): Choice | string {
  const obstacleWith = (victims: readonly Victim[]) => {
    const freed = victims.flatMap((victim) => slots.get(victim) ?? []);
    return obstacleTo(job, offerOf(parent, freed), evaluator);
  };
  const all = [...slots.keys()];
  const obstacle = obstacleWith(all);
  if (obstacle !== undefined) return obstacle;
  return { parent: parent.string("Name") ?? "", victims: cheapestSet(all, (set) => obstacleWith(set) === undefined) };
}

function describe(obstacles: ReadonlyMap<Victim, string>): string[] {
  const reasons = groupBy(
    [...obstacles],
    ([, why]) => why,
    (alike, why) => {
      const victims = alike.map(([victim]) => victim);
      const ids = victims.map(({ id }) => id);
      const noun = victims.every(isPlaceholder) ? "placeholder" : "job";
      return `In the place of ${noun}${ids.length > 1 ? "s" : ""} ${someOf(ids, MOST_NAMED)}, ${why}.`;
    },
  );
  return [...reasons.values()].slice(0, MOST_REASONS);
}
