/** What the age of its claim means for a ready placeholder. worklife.ts says why it matters. */
import { type Placeholder, ROUNDS_A_LIFE, type World } from "./model";

/** With less, a relay would take much of a claim's life. */
const SHORTEST_WORKLIFE_SECONDS = 60;

/** Replacing a `short-lived` one would only make another like it. */
type Wear = "fresh" | "ageing" | "worn-out" | "short-lived";

export function wearOf({ now, claims, intervalSeconds }: World, { id, state }: Placeholder): Wear {
  const claim = claims?.get(id);
  if (state !== "ready" || !claim) return "fresh";
  const { since, worklife, isGuess } = claim;
  if (worklife < Math.max(SHORTEST_WORKLIFE_SECONDS, ROUNDS_A_LIFE * intervalSeconds)) return "short-lived";
  // No slot is given up on a guess.
  if (now - since >= worklife) return isGuess ? "fresh" : "worn-out";
  return now - since >= worklife / 2 ? "ageing" : "fresh";
}
