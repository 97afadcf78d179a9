import type { SlurmSettings } from "../../../pools/settings/slurm";
import { count } from "../../../text/wording";
import type { Size } from "../model";

export type Caps = SlurmSettings["caps"];

export const usageOf = (pilots: readonly Size[]): Caps => ({
  pilots: pilots.length,
  cores: pilots.reduce((sum, { cores }) => sum + cores, 0),
});

/** Names the caps that `more` would pass: "the cap of 4 pilots". Undefined if it passes none. */
export function capPassed(caps: Caps, used: Caps, more: Caps): string | undefined {
  const passed = (what: keyof Caps) => more[what] > 0 && used[what] + more[what] > caps[what];
  const [pilots, cores] = [count(caps.pilots, "pilot"), count(caps.cores, "core")];
  if (passed("pilots")) return passed("cores") ? `the caps of ${pilots} and ${cores}` : `the cap of ${pilots}`;
  return passed("cores") ? `the cap of ${cores}` : undefined;
}

/** The size at which both caps are reached together. */
export const evenCores = ({ cores, pilots }: Caps): number => Math.ceil(cores / Math.max(pilots, 1));
