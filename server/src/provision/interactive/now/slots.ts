/** The victims' slots, as they were really cut. */
import { NEWEST } from "../../../catalog/release";
import type { ClassAd } from "../../../classad/ad";
import { Evaluator } from "../../../classad/evaluator";
import { unparseValue } from "../../../classad/unparse";
import { partition } from "../../../pools/model/group";
import { collectorAds, directSlots } from "../../../tools/condor-status";
import { systemHost } from "../../../tools/system-host";
import { ToolError } from "../../../tools/tool-error";
import { readWorklives } from "../worklife";
import type { Venue, Victim } from "./model";

/** With more victims than this, all their machines' slots are read, since the names would not fit in a command. */
const MOST_NAMED = 200;
/** For the hand-over itself, and for clocks that differ. */
const WORKLIFE_MARGIN_SECONDS = 10;

/** For each startd, by `startdOf`: the slots of some victims, with their parents. */
export type Startds = ReadonlyMap<string, { readonly ads: readonly ClassAd[]; readonly worklives: Worklives }>;
type Worklives = ReadonlyMap<ClassAd, number | undefined>;

/** Only a partitionable slot's own children can be merged. */
export interface Family {
  readonly parent: ClassAd;
  readonly slots: ReadonlyMap<Victim, ClassAd>;
}

interface Seating {
  readonly families: readonly Family[];
  /** Why some victims are of no use, each as the end of a sentence. */
  readonly unusable: ReadonlyMap<Victim, string>;
}

/** What follows the slot in its name: the host, after the startd's own name if it has one. */
export const startdOf = (slot: string): string => slot.slice(slot.indexOf("@") + 1).toLowerCase();

export async function readStartds(venue: Venue, victims: readonly Victim[], signal?: AbortSignal): Promise<Startds> {
  const evaluator = new Evaluator(systemHost(NEWEST));
  const { runner, collector } = venue.access;
  const byStartd = partition(victims, ({ slot }) => startdOf(slot));
  const among = (names: readonly string[]) => `{${names.map((name) => unparseValue(name)).join(", ")}}`;
  const named = victims.length > MOST_NAMED ? "true" : `member(Name, ${among(victims.map(({ slot }) => slot))})`;
  const constraint = `member(splitSlotName(Name)[1], ${among([...byStartd.keys()])}) && (PartitionableSlot =?= true || ${named})`;
  const listed = await runner.run(collectorAds(collector, "slots", { constraint }), signal);

  const startds = await Promise.all(
    [...byStartd].map(async ([startd, own]) => {
      const known = listed.filter((ad) => startdOf(ad.string("Name") ?? "") === startd);
      const ads = own.every((victim) => slotOf(victim, known)) ? known : await askStartd(venue, own[0], known, signal);
      const slots = own.flatMap((victim) => slotOf(victim, ads) ?? []);
      return [startd, { ads, worklives: await readWorklives(venue.access, slots, evaluator, signal) }] as const;
    }),
  );
  return new Map(startds);
}

/** The collector hears of a job some seconds after it has started. What is `known` must do if the startd is silent. */
async function askStartd(
  { access }: Venue,
  victim: Victim,
  known: ClassAd[],
  signal?: AbortSignal,
): Promise<ClassAd[]> {
  const address = victim.ad.string("StartdIpAddr");
  try {
    return address === undefined ? known : await access.runner.run(directSlots(access.collector, address), signal);
  } catch (error) {
    if (error instanceof ToolError && !signal?.aborted) return known;
    throw error;
  }
}

/** For the victims and the slots of one startd. */
export function seat(victims: readonly Victim[], ads: readonly ClassAd[], worklives: Worklives): Seating {
  const families = new Map<ClassAd, Map<Victim, ClassAd>>();
  const unusable = new Map<Victim, string>();
  for (const victim of victims) {
    const slot = slotOf(victim, ads);
    const parent = ads.find((ad) => ad.boolean("PartitionableSlot") && ad.number("SlotID") === slot?.number("SlotID"));
    if (slot && !slot.boolean("DynamicSlot")) {
      unusable.set(victim, "the slot is static, and HTCondor hands over only dynamic ones");
    } else if (!slot || !parent) {
      unusable.set(victim, "the slot's ad does not show that job yet");
    } else if (
      slot.string("State") !== "Claimed" ||
      slot.string("Activity") === "Retiring" ||
      slot.boolean("Draining")
    ) {
      unusable.set(victim, "the slot is being drained or preempted");
    } else if (isWornOut(victim, slot, worklives.get(slot))) {
      unusable.set(
        victim,
        "the claim has reached its CLAIM_WORKLIFE, so the startd would close it instead of handing it over",
      );
    } else {
      families.set(parent, (families.get(parent) ?? new Map<Victim, ClassAd>()).set(victim, slot));
    }
  }
  return { families: [...families].map(([parent, slots]) => ({ parent, slots })), unusable };
}

/** The startd ends such a claim the moment that its job has left, before the schedd can ask for it. */
function isWornOut({ ad }: Victim, slot: ClassAd, worklife = Infinity): boolean {
  const now = ad.number("ServerTime") ?? Date.now() / 1000;
  const age = now - (slot.number("EnteredCurrentState") ?? now);
  return age + WORKLIFE_MARGIN_SECONDS > worklife;
}

/** A slot's name is used again, so it may be an earlier job's ad that has it. */
function slotOf({ slot, ad }: Victim, ads: readonly ClassAd[]): ClassAd | undefined {
  return ads.find((each) => each.string("Name") === slot && each.string("GlobalJobId") === ad.string("GlobalJobId"));
}
