/** What became of a probe, in words. */
import type { ClassAd } from "../../../classad/ad";
import { duration } from "../../../text/wording";
import { ToolError } from "../../../tools/tool-error";
import type { Evidence } from "../../actions/action";
import { changed, unchanged, unsure } from "../../actions/jobs/evidence";
import { inHistory, inQueue, type JobAds } from "../../jobs/look-up";
import { toJob } from "../../model/job";
import type { Access } from "../../pool";
import { checkLinks } from "../check-links";
import { isSameName, itemsOf } from "../listing";
import { isCopy, isHeld, searchFor, type Sight, type Stage } from "./follow";
import type { Probe } from "./job";

/** Ends the sentence with which the runner of plans reports a change that did not come about. */
export const FAULT = "the probe did not get across.";

/** For a probe that has left its queue, after so many seconds. */
export async function judgeEnded(
  probe: Probe,
  access: Access,
  seconds: number,
  signal?: AbortSignal,
): Promise<Evidence> {
  const { link, schedd, remoteSchedd } = probe;
  const expected = link.kind === "route" ? 2 : 1;
  const ads = await adsIfShown(inHistory(access, { ...searchFor(probe, schedd), expected }, signal));
  const job = ads.find((ad) => !isCopy(ad));
  if (!job) return unsure(`The probe has left the queue of ${schedd}, whose history does not say how it ended.`);
  if (toJob(job).state !== "completed") {
    return unsure(`The probe was removed before it ran: ${job.string("RemoveReason") ?? "no reason was given"}.`);
  }
  const resource = ads.map((ad) => ad.string("GridResource")).find(Boolean);
  if (resource !== undefined && !isSameName(itemsOf(resource)[1], remoteSchedd)) {
    return unsure(`Another route took the probe first, to "${resource}". Put this one before it.`);
  }
  const slot = (await whereItRan(probe, job, access, signal))?.string("LastRemoteHost");
  const where = slot === undefined ? `through the schedd ${remoteSchedd ?? schedd}` : `on ${slot}`;
  return changed(`The probe ran in pool ${link.to.name}, ${where}, and was back after ${duration(seconds)}.`);
}

/** Only the other schedd knows which slot ran a Condor-C job. It keeps the finished copy for up to a minute. */
async function whereItRan(probe: Probe, job: ClassAd, access: Access, signal?: AbortSignal) {
  if (probe.remoteSchedd === undefined) return job;
  const [there, search] = [probe.link.to.access ?? access, searchFor(probe, probe.remoteSchedd)];
  const [queued] = await adsIfShown(inQueue(there, search, signal));
  return queued ?? (await adsIfShown(inHistory(there, search, signal)))[0];
}

/** A schedd need keep no history, nor show it. */
async function adsIfShown(query: Promise<JobAds>): Promise<ClassAd[]> {
  try {
    return [...(await query).values()];
  } catch (error) {
    if (error instanceof ToolError && error.kind !== "cancelled") return [];
    throw error;
  }
}

/** For a probe that is still queued. It failed only if a cause can be named: a full pool is no broken link. */
export async function judgeStuck(probe: Probe, sight: Sight, seconds: number, signal?: AbortSignal): Promise<Evidence> {
  const { link } = probe;
  const held = sight.ads.find(isHeld);
  if (held) return unchanged(`${FAULT} It went on hold: ${held.string("HoldReason") ?? "no reason was given"}.`);
  const [report] = await checkLinks([link], [], signal);
  const checks = report?.checks ?? [];
  const isStranded = sight.stage === "stranded";
  const fault = checks.find(({ result, cause }) => result === "failed" || (isStranded && cause === "condor-c-token"));
  const fact = isStranded ? "could not be handed over" : `did not finish within ${duration(seconds)}`;
  if (fault) return unchanged(`${FAULT} It ${fact}. ${fault.message} ${fault.cure ?? ""}`.trim());
  if (isStranded) return unchanged(`${FAULT} It ${fact}. Read your GridmanagerLog on the schedd's host.`);
  // A private address may well be within reach, and the pool only busy.
  const suspicion = checks.find(({ cause }) => cause === "nat-without-ccb");
  const otherwise = suspicion ? ` If slots are free there, this is the likely cause: ${suspicion.message}` : "";
  return unsure(`The probe ${fact}. ${guess(probe, sight.stage)}${otherwise}`);
}

function guess({ link }: Probe, stage: Stage): string {
  if (stage === "running") return "It had started, so give it more time.";
  if (link.kind === "flock" || stage === "handed over") {
    return `No slot of pool ${link.to.name} took it. They may be busy, or their START may refuse it. Give it more time, or look at that pool's slots.`;
  }
  return link.kind === "route" && stage === "waiting"
    ? "The router did not take it. The route may be full, or ask for more than a probe can give. Read the JobRouterLog."
    : "It was not handed over. Read your GridmanagerLog on the schedd's host.";
}
