/** All the reading that a diagnosis takes, once its jobs are known. */
import type { ClassAd } from "../../classad/ad";
import { toStartds } from "../actions/daemons/startd";
import { allJobs } from "../all-jobs";
import type { Subject } from "../explain/facts";
import { gatherFacts, Reader } from "../explain/gather";
import { submitterName } from "../explain/submitter";
import { starterOf } from "../explain/universe";
import { exactly } from "../jobs/constraint";
import { idOf, printId } from "../jobs/ids";
import { partition } from "../model/group";
import { releaseOf } from "../model/version";
import type { Pool } from "../pool";
import type { AdSource } from "../sources/source";
import { UserError } from "../../text/errors";
import { type DaemonKind, DEFAULTS, Pace } from "./knobs";
import { findService, type Service } from "./negotiator";

/** One whole ad is read of each. */
const MOST_KINDS = 500;
const KIND_ATTRIBUTES = ["ClusterId", "ProcId", "AutoClusterId", "Owner", "User", "AccountingGroup"];

/** Idle jobs of one submitter that are alike for matching. */
export interface IdleKind {
  readonly schedd: string;
  readonly sample: ClassAd;
  readonly jobs: number;
}

/** The pool as a job finds it. What is absent could not be read. */
export interface Scene extends Service {
  readonly pace: Pace;
  readonly idle?: readonly IdleKind[];
  readonly unchecked: readonly string[];
}

export async function gatherScene(pool: Pool, subject: Subject, signal?: AbortSignal): Promise<Scene> {
  const reader = new Reader(pool, signal);
  const ask = async (kind: DaemonKind, name: string | undefined) => {
    if (name === undefined) return undefined;
    return reader.knobs(`The timers of the ${kind} ${name}`, `${kind}/${name}`, Object.keys(DEFAULTS[kind]));
  };
  const [facts, schedd, idle] = await Promise.all([
    gatherFacts(pool, subject, signal),
    ask("schedd", subject.schedd),
    reader.attempt("The jobs that want the same slots", () => readIdleKinds(pool.source, signal)),
  ]);
  const service = findService(facts);
  const { offers } = service.situation;
  const [busy] = offers?.free.length === 0 ? offers.matching : [];
  const [negotiator, startd] = await Promise.all([
    ask("negotiator", service.serving?.name),
    ask("startd", busy && toStartds([busy.ad])[0]?.name),
  ]);
  const pace = new Pace(subject, { schedd, negotiator, startd }, releaseOf(service.serving?.ad));
  return { ...service, pace, idle, unchecked: [...facts.unchecked, ...reader.gaps.toSorted()] };
}

/** All or nothing: with a queue missing, slots that are fought over would seem to have room to spare. */
async function readIdleKinds(source: AdSource, signal?: AbortSignal): Promise<IdleKind[]> {
  const selection = { constraint: "JobStatus == 1", attributes: KIND_ATTRIBUTES };
  const { queues, failures } = await allJobs(source, selection, signal);
  if (failures[0]) throw new UserError(failures[0].message);
  const grouped = queues.map(({ schedd, ads }) => ({ schedd, kinds: [...partition(ads, kindOf).values()] }));
  if (grouped.flatMap(({ kinds }) => kinds).length > MOST_KINDS) {
    throw new UserError(`There are more than ${MOST_KINDS} kinds of idle job, which is too many to compare.`);
  }
  const sampled = grouped
    .filter(({ kinds }) => kinds.length > 0)
    .map(async ({ schedd, kinds }) => {
      // The youngest is the least likely to have left meanwhile.
      const ids = kinds.map((members) => ({ id: idOf(members.at(-1) ?? members[0]), jobs: members.length }));
      const sizes = new Map(ids.map(({ id, jobs }) => [printId(id), jobs]));
      const samples = await source.jobs(schedd, { constraint: exactly(ids.map(({ id }) => id)) }, signal);
      return samples.map((sample) => ({ schedd, sample, jobs: sizes.get(printId(idOf(sample))) ?? 1 }));
    });
  return (await Promise.all(sampled)).flat().filter(({ sample }) => starterOf(sample) === "negotiator");
}

/** A job has no autocluster until a negotiator has asked for it. */
function kindOf(job: ClassAd): string {
  return `${submitterName(job)} ${job.number("AutoClusterId") ?? `cluster ${idOf(job).cluster}`}`;
}
