import { askStartd, listStartds, type Startd } from "../actions/daemons/startd";
import { limitTo } from "../limit";
import type { Access } from "../pool";

const STARTDS_AT_ONCE = 8;

/** The two ways to see a machine. */
export interface Eyes {
  /** The collector's copies, which lag. Rejects if it does not answer. */
  listed(names: readonly string[]): Promise<readonly Startd[]>;
  /** The startd's own word. Undefined if it gives none. */
  ask(startd: Startd): Promise<Startd | undefined>;
}

export function eyesOn(access: Access, signal?: AbortSignal): Eyes {
  const limit = limitTo(STARTDS_AT_ONCE);
  return {
    listed: (names) => listStartds(access, names, signal),
    ask: (startd) => limit(() => askStartd(access, startd, signal)),
  };
}
