/** What the controller says of placeholders that it can do nothing about. */
import { partition } from "../../pools/model/group";
import { count, someOf } from "../../text/wording";
import type { Note } from "../duty";
import type { Placeholder, World } from "./model";
import { wearOf } from "./wear";

/** Two negotiation cycles, as HTCondor comes. */
const PATIENCE_SECONDS = 120;

/** Its words stay the same from round to round, so that the log does not repeat it. */
export function notesOnWaiting({ now, placeholders }: Pick<World, "now" | "placeholders">): Note[] {
  const late = placeholders.filter(({ state, since }) => state === "waiting" && now - since >= PATIENCE_SECONDS);
  return [...partition(late, ({ rejection }) => rejection ?? "").values()].map((alike) => {
    const [{ id, rejection }] = alike;
    const message = [
      `No slot for over ${PATIENCE_SECONDS / 60} minutes: ${someOf(alike.map((each) => each.id))}.`,
      ...(rejection ? [`The negotiator said: ${rejection}.`] : []),
      `"poolkeeper why ${id}" gives the cause. On a full pool a placeholder waits for a job to end, and then competes`,
      `like any job. To win, lower its owner's factor with "poolkeeper priority-factor", or reserve slots with`,
      `"poolkeeper recipe notebooks" and put what they ask for in "attributes".`,
    ].join(" ");
    return { level: "warning", code: "placeholder-waits", message };
  });
}

export function notesOnWear(world: World): Note[] {
  const ids = world.placeholders.flatMap((each) => (wearOf(world, each) === "short-lived" ? each.id : []));
  if (ids.length === 0) return [];
  const message =
    `No job can have the slots of ${someOf(ids)}. Their machines' CLAIM_WORKLIFE is too short for the controller ` +
    "to keep their claims young. Raise it there, or make it -1 for their owners.";
  return [{ level: "warning", code: "short-lived-slot", message }];
}

export function notesOnNewer(newer: readonly Placeholder[]): Note[] {
  if (newer.length === 0) return [];
  const message = `A later Poolkeeper submitted ${count(newer.length, "placeholder")}, which this one counts and leaves alone.`;
  return [{ level: "warning", code: "newer-placeholders", message }];
}
