import { partition } from "../../../pools/model/group";
import { count, someOf } from "../../../text/wording";
import type { Note } from "../../duty";
import type { FleetJob, JoinedGuest, WaitingJobs, World } from "../sight";

/** So that a large fleet or a long queue does not flood the log. `vm status` has every reason. */
const MOST_REASONS = 5;

export function notesOn({ guests, waiting, badImage, trialAt = 0 }: World): Note[] {
  const onGuests = (level: Note["level"], code: string, test: (guest: JoinedGuest) => boolean) =>
    byReason(guests.filter(test), ({ problem }) => problem).map(([reason, alike]) => ({
      ...{ level, code },
      message: `${nameJobs(alike.map(({ job }) => job))}: ${reason}`,
    }));
  const onWaiting = (code: string, reasonOf: (jobs: WaitingJobs) => string | undefined) =>
    byReason(waiting, reasonOf).map(([reason, alike]): Note => ({
      ...{ level: "warning", code },
      message: `${nameWaiting(alike)}: ${reason}`,
    }));
  const unused =
    "Guests that match came and went unused. Check the VM pool's negotiator, and the jobs' concurrency limits and " +
    `quotas. One more guest is tried from ${new Date(trialAt * 1000).toISOString()}.`;
  return [
    ...(badImage === undefined ? [] : [{ level: "warning", code: "bad-image", message: badImage } as const]),
    ...onGuests("warning", "never-joined", ({ standing }) => standing === "missing"),
    ...onGuests("warning", "held", ({ standing }) => standing === "held"),
    ...onGuests("info", "silent", ({ standing }) => standing === "silent"),
    ...onWaiting("never", ({ obstacle }) => obstacle),
    ...onWaiting("passed-over", ({ obstacle, passedOver }) => (passedOver && !obstacle ? unused : undefined)),
  ];
}

export function nameJobs(jobs: readonly Pick<FleetJob, "id" | "host">[]): string {
  const names = jobs.map(({ id, host }) => (host === undefined ? id : `${id} on ${host}`));
  return `${jobs.length > 1 ? "VM jobs" : "VM job"} ${someOf(names, 5)}`;
}

/** The commonest reasons, each with those that have it. */
export function byReason<Item>(items: readonly Item[], reasonOf: (item: Item) => string | undefined) {
  return [...partition(items, (item) => reasonOf(item) ?? "")]
    .filter(([reason]) => reason !== "")
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_REASONS);
}

function nameWaiting(alike: readonly [WaitingJobs, ...WaitingJobs[]]): string {
  const total = alike.reduce((sum, jobs) => sum + jobs.count, 0);
  return `${count(total, "waiting job")}, such as ${alike[0].example} at ${alike[0].schedd}`;
}
