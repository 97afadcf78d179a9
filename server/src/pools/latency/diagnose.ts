import { UserError } from "../../text/errors";
import { jobTarget } from "../actions/targets";
import { ignored } from "../explain/causes/ignored";
import { noNegotiator } from "../explain/causes/no-negotiator";
import { findSubject } from "../explain/explain";
import { starterOf } from "../explain/universe";
import { idOf, type JobName, printId } from "../jobs/ids";
import { toJob } from "../model/job";
import type { Pool } from "../pool";
import { gatherScene, type Scene } from "./gather";
import { findInfluences } from "./influences";
import { type JobClass, type Member, readClass } from "./job-class";
import type { Diagnosis } from "./model";
import { cyclesOf } from "./negotiator";
import { describeStages } from "./stages";
import { measure, spansOf, summarize, waitedSoFar } from "./timeline";
import { whereItWent } from "./verdict";
import { fromFinding, whereWaiting } from "./waiting";

/** Where the wait of a job, or of a class of jobs, goes. It only reads. */
export async function diagnoseStart(pool: Pool, asked: JobName | JobClass, signal?: AbortSignal): Promise<Diagnosis> {
  if (!("constraint" in asked)) return diagnose(pool, asked, undefined, signal);
  const { members, sample, gaps } = await readClass(pool, asked, signal);
  const diagnosis = await diagnose(pool, { ...idOf(sample.job), schedd: sample.schedd }, members, signal);
  const started = members.filter(({ job }) => job.number("JobStartDate") !== undefined).length;
  const others = [...new Set(members.map(({ schedd }) => schedd))].filter((schedd) => schedd !== sample.schedd);
  const elsewhere = others.map(
    (schedd) => `The timers of ${schedd}, which has such jobs too. Ask of that schedd alone.`,
  );
  return {
    ...diagnosis,
    class: { constraint: asked.constraint, jobs: members.length, started },
    unchecked: [...gaps, ...elsewhere, ...diagnosis.unchecked],
  };
}

async function diagnose(
  pool: Pool,
  name: JobName,
  members: readonly Member[] | undefined,
  signal?: AbortSignal,
): Promise<Diagnosis> {
  const { recordedAt, ...subject } = await findSubject(pool, name, signal);
  const { id, state } = toJob(subject.job);
  if (starterOf(subject.job) !== "negotiator") {
    throw new UserError(
      `No negotiator places job ${id}, so it has none of these stages. Ask \`poolkeeper why\` of it.`,
    );
  }
  const scene = await gatherScene(pool, subject, signal);
  const about = { pool: pool.name, schedd: subject.schedd, job: id, state, recordedAt };
  return { ...about, ...judge(scene, members ?? [subject]) };
}

/** The scene is that of one of the members. */
export function judge(scene: Scene, members: readonly Member[]): Omit<Diagnosis, "pool" | "schedd" | "job" | "state"> {
  const { situation, serving, unchecked } = scene;
  const { now } = situation;
  const named = members.map(({ schedd, job }) => ({ name: jobTarget(schedd, printId(idOf(job))), job }));
  const measured = measure(named.map(({ name, job }) => ({ name, spans: spansOf(job) })));
  const waiting = summarize(named.map(({ name, job }) => ({ name, seconds: waitedSoFar(job, now) })));
  const stages = describeStages(scene, measured);

  const past = whereItWent(scene, stages, measured);
  const [present, ...obstacles] = whereWaiting(scene, stages);
  // One job that has only just come does not outweigh what the rest of its class went through.
  const isTelling = members.length === 1 || (waiting?.worst ?? 0) >= (measured.total?.median ?? 0);
  const unserved = present ? undefined : (noNegotiator(situation) ?? ignored(situation));
  const [verdict, also] =
    present && isTelling
      ? [present, obstacles]
      : [past, [present ?? (unserved && fromFinding(unserved)) ?? [], obstacles].flat()];
  return {
    ...verdict,
    waiting,
    measured,
    stages: Object.values(stages),
    negotiator: serving && { name: serving.name, cycles: cyclesOf(serving.ad, now) },
    influences: findInfluences(scene),
    also,
    unchecked,
  };
}
