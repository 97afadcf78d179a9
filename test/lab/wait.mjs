import { setTimeout as delay } from "node:timers/promises";

/** Polls until `probe` gives something truthy, and returns that. An error from `probe` ends the wait at once. */
export async function waitFor(description, probe, { timeoutMs = 60_000, intervalMs = 200 } = {}) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const result = await probe();
    if (result) return result;
    if (performance.now() > deadline) throw new Error(`Waited ${timeoutMs / 1000} s in vain for ${description}.`);
    await delay(intervalMs);
  }
}
