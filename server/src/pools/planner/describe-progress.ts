import { count, someOf } from "../../text/wording";
import { isPending, type Progress } from "./follow";
import type { Standing } from "./standing";

const STILL_DRAINING = "Stopped following. The drains go on: to end them, cancel the drain of each machine.";

/** Gravest first. */
const ENDINGS = {
  cancelled: (names: string) => `The drain of ${names} was cancelled, or its startd restarted.`,
  lost: (names: string) => `The collector no longer lists ${names}, so what became of the drain is not known.`,
  empty: (names: string, resumes: boolean) =>
    `Empty now: ${names}. ${resumes ? "It is about to take jobs again" : "A drained machine stays out of service until its drain is cancelled"}.`,
  resumed: (names: string) => `Emptied, and taking jobs again: ${names}. The negotiator decides whose.`,
};

export function isFreed({ state }: Standing): boolean {
  return state === "empty" || state === "resumed";
}

export function describeProgress({ machines, problem }: Progress): string {
  const jobs = machines.reduce((sum, standing) => sum + standing.jobs, 0);
  const inState = (state: Standing["state"], words: string) => {
    const { length } = machines.filter((standing) => standing.state === state);
    return length > 0 && `${length} ${words}`;
  };
  const parts = [
    `${machines.filter(isFreed).length} of ${count(machines.length, "machine")} free`,
    jobs > 0 && `${count(jobs, "job")} left`,
    inState("cancelled", "cancelled"),
    inState("unknown", "not seen"),
    inState("lost", "gone"),
  ];
  const seen = parts.filter(Boolean).join(", ");
  return problem === undefined ? `${seen}.` : `Last seen: ${seen}. Cannot look now, and will try again. ${problem}`;
}

/** For what `followDrains` gave. */
export function describeEnding(progress: Progress, resumes: boolean): string {
  if (progress.machines.some(isPending)) return `${describeProgress(progress)} ${STILL_DRAINING}`;
  const sentences = Object.entries(ENDINGS).flatMap(([ending, describe]) => {
    const names = progress.machines.filter(({ state }) => state === ending).map(({ machine }) => machine);
    return names.length > 0 ? describe(someOf(names), resumes) : [];
  });
  return sentences.join(" ");
}
