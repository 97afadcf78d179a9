import type { ClassAd } from "../../classad/ad";
import type { Daemon } from "../model/daemon";
import { groupBy, type Members, sum } from "../model/group";
import { ailmentOf } from "../model/health";
import { isInUse, type Slot, SLOT_ATTRIBUTES, toSlot } from "../model/slot";
import { type Use, useOf } from "../model/use";
import { versionOf } from "../model/version";

export const NODE_ATTRIBUTES = [
  ...SLOT_ATTRIBUTES.filter((name) => !["JobId", "DrainReason", "SlotBrokenReason"].includes(name)),
  ...["AccountingGroup", "RemoteGroup", "Offline", "LastHeardFrom", "CondorVersion"],
];

/** A slot that is in use, and who is charged for it. */
export interface Claim extends Pick<Slot, "user" | "cpus" | "memoryMiB" | "gpus"> {
  /** AccountingGroup, which is GROUP.USER@DOMAIN. */
  readonly account: string | undefined;
  readonly group: string | undefined;
}

/** What the dashboard keeps of a machine. */
export interface Node {
  readonly startd: Daemon;
  readonly draining: boolean;
  readonly use: Use;
  readonly claims: readonly Claim[];
}

export type MachineState = "full" | "partial" | "idle" | "unavailable" | "draining" | "failing" | "silent";

interface Listed {
  readonly ad: ClassAd;
  readonly slot: Slot;
}

/** In the natural order of their names. */
export function toNodes(ads: readonly ClassAd[]): Node[] {
  const latest = ads.reduce((most, ad) => Math.max(most, ad.number("LastHeardFrom") ?? 0), 0);
  const listed = ads.map((ad): Listed => {
    const slot = toSlot(ad);
    // The ad of a machine that is powered down still says Unclaimed.
    return { ad, slot: ad.boolean("Offline") ? { ...slot, state: "Offline" } : slot };
  });
  const toEach = (slots: Members<Listed>) => toNode(slots, latest);
  return [...groupBy(listed, ({ slot }) => slot.startd, toEach).values()];
}

/** The gravest that applies. What a silent machine last said may no longer hold. */
export function stateOf({ startd, draining, use }: Node, failing: boolean): MachineState {
  if (ailmentOf(startd) !== undefined) return "silent";
  if (failing) return "failing";
  if (draining) return "draining";
  if (use.cpusInUse === 0) return use.freeCpus > 0 ? "idle" : "unavailable";
  return use.freeCpus > 0 ? "partial" : "full";
}

export function totalUse(nodes: readonly Node[]): Use {
  const total = (field: keyof Use) => sum(nodes, ({ use }) => use[field]);
  return {
    cpus: total("cpus"),
    cpusInUse: total("cpusInUse"),
    freeCpus: total("freeCpus"),
    freeMemoryMiB: total("freeMemoryMiB"),
    gpus: total("gpus"),
    freeGpus: total("freeGpus"),
  };
}

function toNode(listed: Members<Listed>, latest: number): Node {
  const [{ ad, slot: first }] = listed;
  const heard = Math.max(...listed.map((each) => each.ad.number("LastHeardFrom") ?? latest));
  const slots = listed.map(({ slot }) => slot);
  return {
    startd: {
      type: "startd",
      name: first.startd,
      host: first.host,
      version: versionOf(ad),
      home: first.home,
      silentSeconds: first.state === "Offline" ? 0 : latest - heard,
      dutyCycle: 0,
      jobs: new Map(),
    },
    draining: slots.some(({ draining, type }) => draining && type !== "Dynamic"),
    use: useOf(slots),
    claims: listed.filter(({ slot }) => isInUse(slot)).map(toClaim),
  };
}

function toClaim({ ad, slot: { user, cpus, memoryMiB, gpus } }: Listed): Claim {
  const account = ad.string("AccountingGroup");
  // The negotiator names only the groups that have a quota. It knows best, since a user's name can have a dot too.
  const named = ad.string("RemoteGroup");
  const written = account === user ? undefined : account?.replace(/@.*/, "").replace(/\.[^.]*$/, "");
  return { user, cpus, memoryMiB, gpus, account, group: named === undefined || named === "<none>" ? written : named };
}
