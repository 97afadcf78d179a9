/** Wanted against ready. */
import { partition } from "../../pools/model/group";
import { count } from "../../text/wording";
import { type Line, lineKey, type State, type World } from "./model";
import type { Size } from "./placeholder";
import { demandAt, ownersOf } from "./schedule";

export interface Tally extends Line {
  readonly size: Size;
  /** At this hour. */
  readonly wanted: number;
  readonly ready: number;
  readonly waiting: number;
}

/** One for each owner and size of the settings. */
export function tally({ settings, now, placeholders, newer }: World): Tally[] {
  const demands = demandAt(settings, now, 0);
  const lines = partition([...placeholders, ...newer], lineKey);
  return ownersOf(settings).flatMap((owner) =>
    demands.map(({ key: shape, size, ends }) => {
      const members = lines.get(lineKey({ owner, shape })) ?? [];
      const those = (wanted: State) => members.filter(({ state }) => state === wanted).length;
      return { owner, shape, size, wanted: ends.length, ready: those("ready"), waiting: those("waiting") };
    }),
  );
}

export function summarise(lines: readonly Tally[]): string {
  const total = (field: "wanted" | "ready" | "waiting") => lines.reduce((sum, line) => sum + line[field], 0);
  return `${count(total("wanted"), "placeholder")} wanted now: ${total("ready")} ready, ${total("waiting")} waiting.`;
}
