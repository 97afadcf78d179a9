import type { ClassAd } from "../../../classad/ad";
import { UserError } from "../../../text/errors";
import { someOf } from "../../../text/wording";
import { directSlotValues } from "../../../tools/condor-status";
import { ToolError } from "../../../tools/tool-error";
import { groupBy } from "../../model/group";
import { SLOT_ATTRIBUTES, toSlot } from "../../model/slot";
import type { Access } from "../../pool";
import { EVICTION_ATTRIBUTES } from "./evictions";
import { adsOnHosts } from "./hosts";
import { sameName } from "./target";

export const STARTD_ATTRIBUTES = [
  ...new Set([
    ...SLOT_ATTRIBUTES,
    ...EVICTION_ATTRIBUTES,
    ...["MyAddress", "DrainingRequestId", "LastDrainStartTime", "MaxJobRetirementTime", "Requirements"],
    ...["NumDynamicSlots", "JobStart", "LastDrainStopTime"],
  ]),
];

/** A startd as it was seen once. */
export interface Startd {
  readonly name: string;
  readonly host: string;
  /** Its slots, with their attributes evaluated. */
  readonly ads: readonly ClassAd[];
  /** A slot that is always there. The ad of a dynamic one can outlive it, so this is the better witness. */
  readonly anchor: ClassAd;
  /** The anchor's name. */
  readonly slot: string;
  readonly draining: boolean;
  /** Whether the startd itself answered. The collector's copy lags. */
  readonly direct: boolean;
}

/** The startds on the hosts that the names end in, as the collector has them. */
export async function listStartds(access: Access, names: readonly string[], signal?: AbortSignal): Promise<Startd[]> {
  return toStartds(await adsOnHosts(access, names, { type: "slots", attributes: STARTD_ATTRIBUTES }, signal));
}

export function toStartds(slots: readonly ClassAd[], direct = false): Startd[] {
  const groups = groupBy(
    slots,
    (ad) => toSlot(ad).startd,
    (ads) => ads,
  );
  return [...groups].flatMap(([name, ads]) => {
    const anchor = ads.find((ad) => toSlot(ad).type !== "Dynamic");
    if (!anchor) return [];
    const { name: slot, host, draining } = toSlot(anchor);
    return { name, host, ads, anchor, slot, draining, direct };
  });
}

/** The one startd that `name` stands for: its own name, a slot's, or its host's. */
export function pickStartd(startds: readonly Startd[], name: string): Startd {
  const named = startds.find((startd) => sameName(startd.name, name)) ?? startds.find((one) => hasSlot(one, name));
  if (named) return named;
  const onHost = startds.filter(({ host }) => sameName(host, name));
  const [only] = onHost;
  if (!only) throw new UserError(`The collector lists no machine "${name}". Give its full name, as its slots have it.`);
  if (onHost.length === 1) return only;
  throw new UserError(`${name} runs several startds. Name one: ${someOf(onHost.map((startd) => startd.name))}.`);
}

export function hasSlot({ ads }: Startd, name: string): boolean {
  return ads.some((ad) => sameName(ad.string("Name") ?? "", name));
}

/** The startd in its own words. Undefined if it does not answer: some take commands and yet refuse queries. */
export async function askStartd(access: Access, startd: Startd, signal?: AbortSignal): Promise<Startd | undefined> {
  const address = startd.anchor.string("MyAddress");
  if (address === undefined) return undefined;
  try {
    const ads = await access.runner.run(directSlotValues(access.collector, address, STARTD_ATTRIBUTES), signal);
    return toStartds(ads, true).find(({ name }) => name === startd.name);
  } catch (error) {
    if (error instanceof ToolError && error.kind !== "cancelled") return undefined;
    throw error;
  }
}
