import { count } from "../../../text/wording";
import type { JoinedGuest, Removal, World } from "../sight";
import { isOnDemand, isUnstarted } from "./wanted";

/** A job no longer starts with less than joinMinutes left, and a guest works only while its token lasts. */
function renewalSeconds({ tokenHours, joinMinutes }: World["settings"]): number {
  return Math.max((tokenHours * 3600) / 4, joinMinutes * 60);
}

/** Else each VM job would be due for renewal as soon as it was submitted. */
export const tokensSuffice = (settings: World["settings"]) => settings.tokenHours * 3600 > renewalSeconds(settings);

/** The VM jobs that can no longer give a working guest. An idle guest is not among them: it powers off by itself. */
export function spent(world: World): Removal[] {
  return world.guests.flatMap((guest) => {
    const why = guest.payloads.length > 0 ? undefined : whySpent(guest, world);
    return why ? { job: guest.job, ...why } : [];
  });
}

function whySpent({ job, standing, problem = "" }: JoinedGuest, world: World): Omit<Removal, "job"> | undefined {
  const { now, settings, partial } = world;
  if (standing === "held" && !job.heldByHand) return { kind: "failed", reason: `It was held: ${problem}` };
  if (standing === "waiting" && job.tokenExpires - now <= renewalSeconds(settings)) {
    return { kind: "expiring", reason: "Its token nears expiry while it waits for a host." };
  }
  // A running guest may have a payload that could not be seen.
  if (partial) return undefined;
  if (standing === "missing") return { kind: "failed", reason: problem };
  if (standing === "silent" && job.tokenExpires <= now) {
    return { kind: "expiring", hasServed: true, reason: problem };
  }
  return undefined;
}

/** Of the jobs that stay, the waiting ones that nothing calls for or that pass a lowered cap. The youngest go first. */
export function surplus({ settings: { caps }, partial }: World, staying: readonly JoinedGuest[], wanted: number) {
  const waiting = staying.filter(({ standing }) => standing === "waiting").sort((a, b) => b.job.since - a.job.since);
  const onDemand = waiting.filter(isOnDemand);
  const unwanted = partial ? 0 : Math.max(0, onDemand.length - wanted);
  const over = Math.max(staying.length - caps.guests, staying.filter(isUnstarted).length - caps.waiting);
  const limits = `${count(caps.guests, "guest")}, ${caps.waiting} of them waiting`;
  return [...onDemand, ...waiting.filter((guest) => !isOnDemand(guest))]
    .slice(0, Math.max(unwanted, over))
    .map(({ job }, index): Removal => {
      const reason = index < unwanted ? "No waiting job needs it any more." : `The caps allow ${limits}.`;
      return { job, kind: "surplus", reason };
    });
}
