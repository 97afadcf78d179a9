/** What several actions ask for. */
import type { TypedInput } from "./offer";

export const REASON: TypedInput<string> = {
  help: "why, for whoever looks later",
  prompt: "The reason, for whoever looks later. It may be left empty.",
  optional: true,
  read: (text) => text,
};

export const SPEEDS = {
  graceful: { label: "Graceful", description: "Jobs get their retirement time, if they have any" },
  quick: { label: "Quick", description: "Jobs are told to stop now, and get time to do so" },
  fast: { label: "Fast", description: "Jobs are killed now" },
};
