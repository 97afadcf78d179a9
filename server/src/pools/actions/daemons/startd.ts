import type { ClassAd } from "../../../classad/ad";
import { quoteString } from "../../../classad/printer";
import { UserError } from "../../../text/errors";
import { directSlotValues, slotValues } from "../../../tools/condor-status";
import { ToolError } from "../../../tools/tool-error";
import { toMachines } from "../../model/machine";
import { SLOT_ATTRIBUTES, toSlot } from "../../model/slot";
import type { Access } from "../../pool";
import { someOf } from "../../../text/wording";

const ATTRIBUTES = [
  ...SLOT_ATTRIBUTES,
  ...["MyAddress", "DrainingRequestId", "RetirementTimeRemaining", "MachineMaxVacateTime"],
];

/** How to address a startd. */
export interface Startd {
  readonly name: string;
  /** One of its slots that is always there, unlike a dynamic one. */
  readonly slot: string;
  readonly address: string | undefined;
}

/** A startd's slots, with their attributes evaluated. */
export interface Sighting {
  readonly ads: readonly ClassAd[];
  readonly draining: boolean;
  /** Whether the startd itself answered. The collector's copy lags. */
  readonly direct: boolean;
}

export interface Found {
  readonly startd: Startd;
  readonly sighting: Sighting;
  /** What the user should know about how the name was taken. */
  readonly remarks: readonly string[];
}

/** Finds the one startd that `name` stands for: its own name, its host's, or a slot's. */
export async function findStartd(access: Access, name: string, signal?: AbortSignal): Promise<Found> {
  const neighbours = await askCollector(access, name, signal);
  const slots = neighbours.map(toSlot);
  const named = slots.find((slot) => same(slot.startd, name)) ?? slots.find((slot) => same(slot.name, name));
  const onHost = [...new Set(slots.filter((slot) => same(slot.host, named?.host ?? name)).map((slot) => slot.startd))];
  if (!named && onHost.length > 1) throw new UserError(`${name} runs several startds. Name one: ${someOf(onHost)}.`);

  const startdName = named?.startd ?? onHost[0];
  const anchor = slots.find((slot) => slot.startd === startdName && slot.type !== "Dynamic");
  if (!anchor) {
    throw new UserError(`The collector lists no machine "${name}". Give its full name, as its slots have it.`);
  }
  const address = neighbours[slots.indexOf(anchor)]?.string("MyAddress");
  const startd = { name: anchor.startd, slot: anchor.name, address };
  const sighting = (await askStartd(access, startd, signal)) ?? sightingOf(startd, neighbours, false);

  const others = onHost.filter((other) => other !== startd.name);
  const remarks = [
    named && !same(named.startd, name) && `${name} is a slot, but this acts on the whole machine ${startd.name}.`,
    others.length > 0 && `The other startds on ${anchor.host} are not affected: ${someOf(others)}.`,
    !sighting.direct && `${startd.name} did not answer a query, so this rests on the collector's copy, which lags.`,
  ].filter((remark) => typeof remark === "string");
  return { startd, sighting, remarks };
}

/** Undefined if it does not answer. Some startds take commands and yet refuse queries. */
export async function askStartd(access: Access, startd: Startd, signal?: AbortSignal): Promise<Sighting | undefined> {
  if (startd.address === undefined) return undefined;
  try {
    const ads = await access.runner.run(directSlotValues(access.collector, startd.address, ATTRIBUTES), signal);
    const sighting = sightingOf(startd, ads, true);
    return sighting.ads.length > 0 ? sighting : undefined;
  } catch (error) {
    if (error instanceof ToolError && error.kind !== "cancelled") return undefined;
    throw error;
  }
}

/** The startd as the collector has it. */
export async function askCollectorAbout(access: Access, startd: Startd, signal?: AbortSignal): Promise<Sighting> {
  const sighting = sightingOf(startd, await askCollector(access, startd.name, signal), false);
  if (sighting.ads.length === 0) throw new UserError(`The collector no longer lists ${startd.name}.`);
  return sighting;
}

/** Every slot of the host that ends `name`. */
function askCollector({ runner, collector }: Access, name: string, signal?: AbortSignal): Promise<ClassAd[]> {
  const host = name.slice(name.lastIndexOf("@") + 1);
  const suffix = quoteString(`@${host}`);
  const constraint = `Machine == ${quoteString(host)} || substr(Name, -size(${suffix})) == ${suffix}`;
  return runner.run(slotValues(collector, constraint, ATTRIBUTES), signal);
}

function sightingOf(startd: Startd, all: readonly ClassAd[], direct: boolean): Sighting {
  const ads = all.filter((ad) => toSlot(ad).startd === startd.name);
  return { ads, direct, draining: toMachines(ads).get(startd.name)?.draining ?? false };
}

function same(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
