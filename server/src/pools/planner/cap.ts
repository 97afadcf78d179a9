import { UserError } from "../../text/errors";
import type { Candidate } from "./candidates";
import { coresOf } from "./knapsack";

export const DEFAULT_CAP_PERCENT = 10;

/** How much of a pool may be draining at once, in cores. */
export interface Cap {
  readonly cores: number;
  /** `largest-machine` is the default where a share of the pool would not hold even that. */
  readonly basis: "given" | "default" | "largest-machine";
  readonly poolCores: number;
  /** Whoever began those drains, and also if they are through. */
  readonly drainingCores: number;
}

export function capFor(machines: readonly Candidate[], given: string | undefined): Cap {
  const poolCores = coresOf(machines);
  const pool = { poolCores, drainingCores: coresOf(machines.filter(({ draining }) => draining)) };
  const share = (percent: number) => Math.floor((poolCores * percent) / 100);
  if (given !== undefined) {
    const { amount, percent } = parseCap(given);
    return { cores: percent ? share(amount) : amount, basis: "given", ...pool };
  }
  const largest = machines.reduce((most, { cores }) => Math.max(most, cores), 0);
  return largest > share(DEFAULT_CAP_PERCENT)
    ? { cores: largest, basis: "largest-machine", ...pool }
    : { cores: share(DEFAULT_CAP_PERCENT), basis: "default", ...pool };
}

export function parseCap(text: string): { amount: number; percent: boolean } {
  const [, cores, percent] = /^\s*(?:(\d+)|(\d+(?:\.\d+)?)\s*%)\s*$/.exec(text) ?? [];
  if (cores !== undefined) return { amount: Number(cores), percent: false };
  if (Number(percent) <= 100) return { amount: Number(percent), percent: true };
  throw new UserError(`"${text}" is no cap. Give a number of cores, such as 256, or a share of up to 100%.`);
}
