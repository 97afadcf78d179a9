import { randomBytes } from "node:crypto";
import type { Step } from "../../../pools/actions/action";
import type { Plan } from "../../../pools/actions/plan";
import { count, duration } from "../../../text/wording";
import { type Choice, evictedBy, isPlaceholder, type Prospect, type Venue, type Victim } from "./model";
import { type Attempt, handOverStep, removeStep, takeStep } from "./steps";

/** What the log calls the steps. */
export type Deed = "submit" | "take" | "give-back" | "hand-over" | "remove-placeholder" | "start-placeholder";

export function planOf({ pool }: Venue, deed: Deed, step: Step): Plan {
  const wording = { action: `now/${deed}`, verb: "Run now", noun: "job" };
  return { ...wording, pool, madeAt: new Date(), consequences: [], steps: [step], refusals: [] };
}

export function attemptAt({ venue, id, job }: Prospect, choice: Choice): Attempt {
  // The latest, since a victim that seemed to have started after it was taken would count as used.
  const times = [job, ...choice.victims.map(({ ad }) => ad)].flatMap((ad) => ad.number("ServerTime") ?? []);
  const now = times.length > 0 ? Math.max(...times) : Math.round(Date.now() / 1000);
  return { venue, id, job, choice, now, token: randomBytes(8).toString("hex") };
}

/** What the user is asked to confirm. It is `runNow` that runs it, since each command depends on how the last went. */
export function previewOf(prospect: Prospect, choice: Choice): Plan {
  const { venue, id } = prospect;
  const attempt = attemptAt(prospect, choice);
  const used = choice.victims.filter(isPlaceholder).map((victim) => victim.id);
  const handOver = handOverStep(attempt);
  const steps = [takeStep(attempt), handOver, ...(used.length > 0 ? [removeStep(venue, used)] : [])];
  const consequences = [
    `${id} fits on ${choice.parent}, and both sides' requirements are met. It goes ahead of all that wait.`,
    ...choice.victims.map(describeFate),
    ...(evictedBy(choice).length > 0 ? ["An evicted job gets no time to retire, or to save its state."] : []),
    "If another caller is quicker, a placeholder that fits is taken instead.",
  ];
  return planOf(venue, "hand-over", { ...handOver, consequences, calls: steps.flatMap(({ calls }) => calls) });
}

function describeFate(victim: Victim): string {
  const { id, owner, cores, memoryMiB, ranSeconds } = victim;
  const which = `${id} of ${owner} (${count(cores, "core")}, ${memoryMiB} MiB)`;
  return isPlaceholder(victim)
    ? `Placeholder ${which} gives up its slot, and is removed.`
    : `Job ${which} is killed after ${duration(ranSeconds)}. It waits again, and starts afresh or from its checkpoint.`;
}
