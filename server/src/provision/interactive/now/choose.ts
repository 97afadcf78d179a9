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
import { type Family, readStartds, seat, startdOf, type Startds } from "./slots";

const MACHINES_A_QUERY = 20;
const MOST_REASONS = 4;
const MOST_NAMED = 4;

export interface Search {
  readonly choice?: Choice;
  /** Why the victims will not do, in whole sentences. */
  readonly reasons: readonly string[];
}

/** Those on the machines that `choose` is likely to read first. */
export function firstToRead(victims: readonly Victim[]): Victim[] {
  return byMachine(victims, 0).slice(0, MACHINES_A_QUERY).flat();
}

/**
 * The cheapest victims that the job can replace. Slots are read only while their machines could still do better, and
 * not at all if they are `known`.
 */
export async function choose(
  venue: Venue,
  job: ClassAd,
  all: readonly Victim[],
  signal?: AbortSignal,
  known: Startds = new Map(),
): Promise<Search> {
  const evaluator = new Evaluator(systemHost(NEWEST));
  const machines = byMachine(all, idOf(job).cluster);
  const obstacles = new Map<Victim, string>();
  let startds = known;
  let choice: Choice | undefined;
  for (const [index, victims] of machines.entries()) {
    if (choice && byCost([victims[0]], choice.victims) >= 0) break;
    const name = startdOf(victims[0].slot);
    if (!startds.has(name))
      startds = await readStartds(venue, machines.slice(index, index + MACHINES_A_QUERY).flat(), signal);
    const startd = startds.get(name);
    if (!startd) continue;
    const { families, unusable } = seat(victims, startd.ads, startd.worklives);
    for (const [victim, why] of unusable) obstacles.set(victim, why);
    for (const family of families) {
      const found = chooseWithin(family, job, evaluator);
      if (typeof found === "string") for (const victim of family.slots.keys()) obstacles.set(victim, found);
      else if (!choice || byCost(found.victims, choice.victims) < 0) choice = found;
    }
  }
  return choice ? { choice, reasons: [] } : { reasons: describe(obstacles) };
}

/** In the order of their cheapest victims. */
function byMachine(victims: readonly Victim[], turn: number) {
  return [...partition(inOrderOfCost(victims, turn), ({ slot }) => startdOf(slot)).values()];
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
