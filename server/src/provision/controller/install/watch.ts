import { lookUntil } from "../../../pools/actions/jobs/look-until";
import { readMarkers } from "../lease/marker";
import type { Queue } from "../../own-jobs";
import { liveHolder } from "../status";
import { findInstalled } from "./installed";
import type { Layout } from "./layout";

/** Each is some ten seconds. A schedd starts its jobs in batches, and the lease may have to change hands. */
const SPELLS = 5;

export async function look(queue: Queue, layout: Layout | undefined, signal?: AbortSignal) {
  const [marker] = await readMarkers(queue, signal);
  return { installed: await findInstalled(queue, layout, signal), holder: liveHolder(marker), report: marker?.report };
}

export type Sight = Awaited<ReturnType<typeof look>>;

/** The first sight that is settled, or the last after a minute. */
export async function watch(see: () => Promise<Sight>, isSettled: (sight: Sight) => boolean, signal?: AbortSignal) {
  for (let spell = 1; ; spell++) {
    const sight = await lookUntil(see, isSettled, signal);
    if (isSettled(sight) || spell === SPELLS) return sight;
  }
}
