import { setTimeout as pause } from "node:timers/promises";
import type { ClassAd } from "../../../classad/ad";
import { UserError } from "../../../text/errors";
import { inQueue, type Search } from "../../jobs/look-up";
import { toJob } from "../../model/job";
import type { Access } from "../../pool";
import { isStranded } from "../checks/condor-c";
import { MARK, type Probe } from "./job";

/** Each look is a pass over the schedd's whole queue, so they grow rarer. */
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [1000, 5000];

const ATTRIBUTES = [
  ...["Owner", "HoldReason", "HoldReasonCode", "RemoveReason"],
  ...["LastRemoteHost", "RoutedFromJobId", "GridResource", "GridJobId", "GridResourceUnavailableTime"],
];
const SPOOLING = 16;

export type Stage = "waiting" | "routed" | "handed over" | "running" | "held" | "stranded" | "gone";

export interface Sight {
  readonly stage: Stage;
  /** The probe and its routed copy, while they are queued. */
  readonly ads: readonly ClassAd[];
}

export const searchFor = ({ mark }: Probe, schedd: string): Search => ({
  schedd,
  constraint: `${MARK} == "${mark}"`,
  attributes: ATTRIBUTES,
});

export async function lookAt(probe: Probe, access: Access, signal?: AbortSignal): Promise<Sight> {
  const ads = [...(await inQueue(access, searchFor(probe, probe.schedd), signal)).values()];
  return { stage: stageOf(ads), ads };
}

/**
 * Until the probe has left the queue, or is stuck, or the time is up. Only the last look must succeed, since the probe
 * itself can stall its schedd for 20 seconds, by being the first job to flock.
 */
export async function follow(
  probe: Probe,
  access: Access,
  { seconds, onNews }: { readonly seconds: number; readonly onNews: (news: string) => void },
  signal?: AbortSignal,
): Promise<Sight> {
  const end = Date.now() + seconds * 1000;
  let told = "";
  for (let ms = FIRST_PAUSE_MS; ; ms = Math.min(ms * 1.1, LONGEST_PAUSE_MS)) {
    let news;
    try {
      const sight = await lookAt(probe, access, signal);
      if (["gone", "held", "stranded"].includes(sight.stage) || Date.now() >= end) return sight;
      news = sight.stage;
    } catch (error) {
      if (!(error instanceof UserError) || signal?.aborted || Date.now() >= end) throw error;
      news = `still waiting. ${error.message}`;
    }
    if (news !== told) onNews((told = news));
    await pause(ms, undefined, { signal });
  }
}

export const isHeld = (ad: ClassAd) => toJob(ad).state === "held" && ad.number("HoldReasonCode") !== SPOOLING;
export const isCopy = (ad: ClassAd) => ad.string("RoutedFromJobId") !== undefined;

function stageOf(ads: readonly ClassAd[]): Stage {
  if (ads.length === 0) return "gone";
  if (ads.some(isHeld)) return "held";
  if (ads.some(isStranded)) return "stranded";
  if (ads.some((ad) => ["running", "completed"].includes(toJob(ad).state))) return "running";
  // The id gets the other schedd's number for the job as its fourth word.
  if (ads.some((ad) => ad.string("GridJobId")?.split(" ")[3] !== undefined)) return "handed over";
  return ads.some(isCopy) ? "routed" : "waiting";
}
