import { setTimeout as pause } from "node:timers/promises";
import { someOf } from "../../../text/wording";
import type { Access } from "../../pool";
import { type Preparation, prepareEach, type Step } from "../action";
import { type DrainJudge, readBackDraining } from "./read-back-draining";
import { askStartd, hasSlot, listStartds, pickStartd, type Startd } from "./startd";
import { sharedWatch } from "./watch";

export interface MachineChange {
  /** What to do to one machine. A UserError refuses it. */
  plan(startd: Startd): { readonly calls: Step["calls"]; readonly judge: DrainJudge };
  /** The consequences for all those that were not refused, together. */
  describe(startds: readonly Startd[]): string[];
}

/** Finds the machines with one query, and asks each for its present state. */
export async function prepareMachines(
  access: Access,
  names: readonly string[],
  change: MachineChange,
  signal?: AbortSignal,
): Promise<Preparation> {
  const listed = await listStartds(access, names, signal);
  const watch = sharedWatch((watched, signal) => listStartds(access, watched, signal));
  const chosen = new Map<string, Startd>();
  const { steps, refusals } = await prepareEach(names, async (name) => {
    const copy = pickStartd(listed, name);
    const startd = (await askStartd(access, copy, signal)) ?? copy;
    const { calls, judge } = change.plan(startd);
    // The times are in whole seconds, so a second drain that came and went within the same one would not show.
    if (startd.anchor.number("LastDrainStartTime") === (startd.anchor.number("LastHeardFrom") ?? 0)) await pause(1000);
    chosen.set(startd.name, startd);
    return {
      targets: [startd.name],
      consequences: [],
      calls,
      readBack: async (_targets, signal) =>
        new Map([[startd.name, await readBackDraining(access, watch, startd, judge, signal)]]),
    };
  });
  const startds = steps.flatMap(({ targets }) => targets.flatMap((name) => chosen.get(name) ?? []));
  if (startds.length === 0) return { steps, refusals };
  return { steps, refusals, consequences: [...remarksOn(startds, listed, names), ...change.describe(startds)] };
}

/** What the user should know about how the names were taken. */
function remarksOn(startds: readonly Startd[], listed: readonly Startd[], names: readonly string[]): string[] {
  const [chosen, hosts] = [new Set(namesOf(startds)), new Set(startds.map(({ host }) => host))];
  const slots = names.filter((name) => name.includes("@") && startds.some((startd) => hasSlot(startd, name)));
  const others = namesOf(listed.filter(({ name, host }) => hosts.has(host) && !chosen.has(name)));
  const silent = namesOf(startds.filter(({ direct }) => !direct));
  return [
    slots.length > 0 && `A slot was named, but this acts on the whole machine: ${someOf(slots)}.`,
    others.length > 0 && `Other startds on the same host are not affected: ${someOf(others)}.`,
    silent.length > 0 && `${someOf(silent)} did not answer a query, so this rests on the collector's copy, which lags.`,
  ].filter((remark) => typeof remark === "string");
}

function namesOf(startds: readonly Startd[]): string[] {
  return startds.map(({ name }) => name);
}
