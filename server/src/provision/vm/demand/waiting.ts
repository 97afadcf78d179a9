/** The idle jobs that flock to the VM pool. The schedd sorts them into kinds, so a long queue is a short answer. */
import { NEWEST } from "../../../catalog/release";
import type { ClassAd } from "../../../classad/ad";
import { Projection } from "../../../classad/dump/projection";
import { Evaluator } from "../../../classad/evaluator";
import { submitterName } from "../../../pools/explain/submitter";
import { KIND } from "../../../pools/model/tag-names";
import { UNIVERSE } from "../../../pools/model/universe";
import { GUEST_NAME } from "../../../recipes/vm/names";
import { scheddJobKinds } from "../../../tools/condor-q";
import { systemHost } from "../../../tools/system-host";
import type { WaitingJobs } from "../sight";
import { fitOf } from "./fit";
import { EVERYONE, type Flocker } from "./flocking";

const ALWAYS = ["Requirements", "RequestCpus", "RequestMemory", "AccountingGroup", "User", "Owner", "FlockTo"];
/** Their jobs take no slot, do not flock, or are refused by every guest. */
const OTHER_UNIVERSES = [UNIVERSE.scheduler, UNIVERSE.grid, UNIVERSE.parallel, UNIVERSE.local, UNIVERSE.vm];

export interface Question {
  /** That of a new guest. */
  readonly slot: ClassAd;
  /** The settings'. */
  readonly demand?: string;
  /** Jobs that have waited since then were passed over. */
  readonly before?: number;
}

export async function readWaiting(flocker: Flocker, question: Question, signal?: AbortSignal): Promise<WaitingJobs[]> {
  const { runner, collector } = flocker.access;
  const { slot, demand = "true", before } = question;
  const projection = new Projection(ALWAYS);
  for (const [, expr] of slot.entries()) projection.include(expr);
  const eligible = [
    `JobStatus == 1 && !member(JobUniverse, {${OTHER_UNIVERSES.join(", ")}})`,
    `${KIND} =?= undefined && ${GUEST_NAME} =?= undefined`,
    `(${demand})`,
  ].join(" && ");
  const ask = async (age: string, passedOver: boolean) => {
    const query = scheddJobKinds(collector, flocker.schedd, `${eligible} && ${age}`, [...projection.names]);
    return (await runner.run(query, signal)).map((ad) => ({ ad, passedOver }));
  };
  const kinds =
    before === undefined
      ? await ask("true", false)
      : [
          ...(await ask(`EnteredCurrentStatus > ${before}`, false)),
          ...(await ask(`EnteredCurrentStatus <= ${before}`, true)),
        ];
  return amongOffered(kinds, flocker, slot, new Evaluator(systemHost(NEWEST)));
}

/** No more of a submitter's jobs than the schedd offers to the VM pool. */
export function amongOffered(
  kinds: readonly { readonly ad: ClassAd; readonly passedOver: boolean }[],
  { schedd, offered }: Pick<Flocker, "schedd" | "offered">,
  slot: ClassAd,
  evaluator: Evaluator,
): WaitingJobs[] {
  const left = new Map(offered);
  const sized = kinds.map((kind) => ({ ...kind, fit: fitOf(kind.ad, slot, evaluator) }));
  // Where a schedd flocks only on request, the offered jobs are those that ask. Where its count lags, the runnable come first.
  const rank = ({ ad, fit }: (typeof sized)[number]) => (ad.lookup("FlockTo") ? 0 : 2) + (fit.obstacle ? 1 : 0);
  return sized
    .sort((a, b) => rank(a) - rank(b))
    .flatMap(({ ad, passedOver, fit }) => {
      const submitter = submitterName(ad);
      const key = left.has(EVERYONE) ? EVERYONE : submitter.toLowerCase();
      const room = left.get(key) ?? 0;
      const count = Math.min(ad.number("JobCount") ?? 0, room);
      if (count <= 0) return [];
      left.set(key, room - count);
      return { schedd, submitter, count, example: ad.string("JobIds")?.split(" ")[0] ?? "", passedOver, ...fit };
    });
}
