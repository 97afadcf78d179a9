import { setTimeout as pause } from "node:timers/promises";
import { UserError } from "../../../text/errors";
import type { Access } from "../../pool";
import type { Evidence } from "../action";
import { askCollectorAbout, askStartd, type Startd } from "./startd";

const COLLECTOR_LAG_MS = 10_000;
const POLL_MS = 500;

/** Whether the startd has come to be draining, or not to be, as `wanted` says. */
export async function readBackDraining(
  access: Access,
  startd: Startd,
  wanted: boolean,
  signal?: AbortSignal,
): Promise<Evidence> {
  const changed: Evidence = {
    verdict: "changed",
    observation: `${startd.name} is ${wanted ? "draining" : "no longer draining"}.`,
  };
  const otherwise = wanted ? "not draining" : "still draining";

  const sighting = await askStartd(access, startd, signal);
  if (!sighting) {
    if (await collectorShows(access, startd, wanted, signal)) return changed;
    return { verdict: "unsure", observation: `The collector, which lags, shows ${startd.name} as ${otherwise}.` };
  }
  if (sighting.draining !== wanted) return { verdict: "unchanged", observation: `${startd.name} is ${otherwise}.` };

  // The startd's word settles it. Waiting for the collector only makes the next listing agree with the outcome.
  await collectorShows(access, startd, wanted, signal).catch((error: unknown) => {
    if (!(error instanceof UserError) && !signal?.aborted) throw error;
  });
  return changed;
}

async function collectorShows(access: Access, startd: Startd, wanted: boolean, signal?: AbortSignal): Promise<boolean> {
  const giveUpAt = Date.now() + COLLECTOR_LAG_MS;
  while ((await askCollectorAbout(access, startd, signal)).draining !== wanted) {
    if (Date.now() >= giveUpAt) return false;
    await pause(POLL_MS, undefined, { signal });
  }
  return true;
}
