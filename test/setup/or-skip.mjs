import { Unavailable } from "./unavailable.mjs";

/** Awaits something that a suite needs. If this machine cannot have it, skips the suite and says why, except in CI. */
export async function orSkip(context, needed) {
  try {
    return await needed;
  } catch (error) {
    if (!(error instanceof Unavailable) || process.env.CI === "true") throw error;
    console.log(`Skipped: ${error.message}`);
    return context.skip();
  }
}
