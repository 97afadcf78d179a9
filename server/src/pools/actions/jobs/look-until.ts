import { setTimeout as pause } from "node:timers/promises";

/** Each look is a pass over the schedd's whole queue, so they are few. */
const PAUSES_MS = [250, 500, 1000, 2000, 3000, 3000];

/** The first sight that is settled, or the last after the pauses, which by default come to some ten seconds. */
export async function lookUntil<Sight>(
  look: () => Promise<Sight>,
  isSettled: (sight: Sight) => boolean,
  signal?: AbortSignal,
  pausesMs: readonly number[] = PAUSES_MS,
): Promise<Sight> {
  let sight = await look();
  for (const ms of pausesMs) {
    if (isSettled(sight)) break;
    await pause(ms, undefined, { signal });
    sight = await look();
  }
  return sight;
}
