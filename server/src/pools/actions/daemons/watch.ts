import { setTimeout as pause } from "node:timers/promises";

const POLL_MS = 500;

/** Gives a fresh look at these names, and perhaps at others, after a short pause. */
export type Watch<Sight> = (names: readonly string[], signal?: AbortSignal) => Promise<Sight>;

/** Lets the steps of one plan share their queries while they wait, since the collector serves the whole pool. */
export function sharedWatch<Sight>(look: Watch<Sight>): Watch<Sight> {
  let next: { readonly names: string[]; readonly sight: Promise<Sight> } | undefined;
  async function lookSoon(names: readonly string[], signal?: AbortSignal) {
    await pause(POLL_MS);
    next = undefined;
    return look(names, signal);
  }
  return (names, signal) => {
    if (!next) {
      const gathered: string[] = [];
      next = { names: gathered, sight: lookSoon(gathered, signal) };
    }
    next.names.push(...names);
    return next.sight;
  };
}
