import { allKnobsOf, type NamedKnob } from "../../tools/condor-config-val";
import type { Access } from "../pool";
import { findDaemon } from "../running-config";

/** All that one daemon has. It holds secrets, so only `findDrift` may make something to show of it. */
export interface Running {
  /** `TYPE/NAME`. */
  readonly target: string;
  readonly knobs: readonly NamedKnob[];
  /** Whether it has read its files again since it started. */
  readonly reconfigured: boolean;
}

export async function readRunning(access: Access, target: string, signal?: AbortSignal): Promise<Running> {
  const daemon = await findDaemon(access, target, signal);
  const [started, configured] = ["DaemonStartTime", "DaemonLastReconfigTime"].map((name) => daemon.ad.number(name));
  return {
    target: `${daemon.type}/${daemon.name}`,
    knobs: await access.runner.run(allKnobsOf(daemon), signal),
    // A collector's ad does not tell, so it may have been.
    reconfigured: started === undefined || configured === undefined || configured > started,
  };
}
