/** Each submission marks its jobs, so that they are found even if condor_submit never got to name them. */
import { createHash, randomBytes } from "node:crypto";
import type { ClassAd } from "../../../classad/ad";
import { count, someOf } from "../../../text/wording";
import { scheddFactories } from "../../../tools/condor-q";
import { ToolError } from "../../../tools/tool-error";
import { idOf } from "../../jobs/ids";
import { inHistory, inQueue } from "../../jobs/look-up";
import { isSpooling } from "../../jobs/states";
import { toJob } from "../../model/job";
import type { Access } from "../../pool";
import type { Evidence } from "../action";
import { changed, unsure } from "./evidence";
import { lookUntil } from "./look-until";
import { tally } from "./summary";

export const MARK = "PoolkeeperSubmission";
const DIGEST_LENGTH = 12;

/** The first part is the same whenever this text is submitted from this folder. The second is never the same. */
export function newMark(text: Uint8Array, folder = ""): string {
  const digest = createHash("sha256").update(`${folder}\0`).update(text).digest("hex");
  return `${digest.slice(0, DIGEST_LENGTH)}-${randomBytes(4).toString("hex")}`;
}

export async function describeEarlier(access: Access, schedd: string, mark: string, signal?: AbortSignal) {
  const constraint = `substr(${MARK}, 0, ${DIGEST_LENGTH}) == "${mark.slice(0, DIGEST_LENGTH)}"`;
  const ads = [...(await inQueue(access, { schedd, constraint, attributes: [] }, signal)).values()];
  if (ads.length === 0) return [];
  return [
    `It was submitted before: the queue still has ${count(ads.length, "job")} from the same text, in ${clustersOf(ads)}.`,
  ];
}

export async function readBackSubmission(
  access: Access,
  schedd: string,
  target: string,
  mark: string,
  signal?: AbortSignal,
): Promise<Evidence> {
  const search = { schedd, constraint: `${MARK} == "${mark}"`, attributes: ["Owner", "HoldReasonCode"] };
  const howToLook = `Any that arrived match ${search.constraint}, in the queue or the history of ${schedd}.`;
  try {
    const look = async () => [...(await inQueue(access, search, signal)).values()];
    const queued = await lookUntil(look, (ads) => !ads.some(isSpooling), signal);
    const [first] = queued;
    if (first) {
      const states = tally(queued.map((ad) => toJob(ad).state));
      const fact = `${target} is ${clustersOf(queued)} on ${schedd}, owned by ${toJob(first).owner}: ${states}.`;
      if (!queued.some(isSpooling)) return changed(fact);
      return unsure(`${fact} Its input files have not all arrived. If it stays held, remove it and submit again.`);
    }
    const selection = { constraint: search.constraint, attributes: ["ClusterId"] };
    const factories = await access.runner.run(scheddFactories(access.collector, schedd, selection), signal);
    if (factories.length > 0) {
      return changed(
        `${target} is ${clustersOf(factories)} on ${schedd}, which has made no job yet. The schedd makes them as its limits allow.`,
      );
    }
    const finished = [...(await inHistory(access, search, signal)).values()];
    // They may have come and gone on a schedd that keeps no history, and "failed" would invite a second submission.
    if (finished.length === 0) return unsure(`No job of ${target} was found. ${howToLook}`);
    return changed(`${target} was ${clustersOf(finished)} on ${schedd}, and has already left the queue.`);
  } catch (error) {
    if (!(error instanceof ToolError) && !signal?.aborted) throw error;
    return unsure(`The jobs of ${target} could not be looked for. ${howToLook}`);
  }
}

function clustersOf(ads: readonly ClassAd[]): string {
  const clusters = [...new Set(ads.map((ad) => idOf(ad).cluster))].sort((a, b) => a - b);
  return `${clusters.length === 1 ? "cluster" : "clusters"} ${someOf(clusters.map(String))}`;
}
