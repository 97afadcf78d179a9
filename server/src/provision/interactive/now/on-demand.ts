/** A placeholder for a user who found none, so that the next try has one. */
import { NEWEST } from "../../../catalog/release";
import type { ClassAd } from "../../../classad/ad";
import { Evaluator } from "../../../classad/evaluator";
import { unparseValue } from "../../../classad/unparse";
import { Slot } from "../../../match/slots";
import type { ActionLog } from "../../../pools/actions/log";
import type { Plan } from "../../../pools/actions/plan";
import { runPlan } from "../../../pools/actions/run";
import { byId, idOf, printId } from "../../../pools/jobs/ids";
import { toJob } from "../../../pools/model/job";
import { PLACEHOLDER_KIND } from "../../../pools/model/tag-names";
import { UserError } from "../../../text/errors";
import { count, duration } from "../../../text/wording";
import { systemHost } from "../../../tools/system-host";
import { ownJobs, type Queue } from "../../own-jobs";
import { submitStep } from "../../submit-own";
import { placeholderText, type Size } from "../placeholder";
import { isTaken, isUsed, TAKEN_ATTRIBUTES } from "../taken";
import { readWorklives } from "../worklife";
import { obstacleTo, requestOf } from "./fit";
import type { NowResult, Prospect } from "./model";
import { planOf } from "./plan";
import { removeStep } from "./steps";

/** No entry in the settings can have this name. */
const ON_DEMAND = "on-demand";
const LONGEST_LIFE_SECONDS = 3600;
/** NEGOTIATOR_INTERVAL's default. */
const USUAL_CYCLE_SECONDS = 60;
/** From a match to a running job. */
const START_SECONDS = 5;
/** With more machines than this that suit the job, they are too many to name. */
const MOST_MACHINES = 100;

type Advice = Pick<NowResult, "message" | "retryAfterSeconds">;

export async function startPlaceholder(prospect: Prospect, log: ActionLog, signal?: AbortSignal): Promise<Advice> {
  try {
    const which = await provide(prospect, log, signal);
    const retryAfterSeconds = (await cycleSeconds(prospect, signal)) + START_SECONDS;
    const advice = `Try again in ${duration(retryAfterSeconds)}. On a full pool it takes longer: it waits its turn like any job.`;
    return { message: `${which} ${advice}`, retryAfterSeconds };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { message: `No placeholder was started. ${error.message}` };
  }
}

/** What the user is asked to confirm. Rejects, with the reason, if none would be started. */
export async function previewPlaceholder(prospect: Prospect, signal?: AbortSignal): Promise<Plan> {
  const { plan, earlier } = await prepare(prospect, signal);
  if (earlier !== undefined) throw new UserError(hasOne(earlier));
  return plan;
}

const hasOne = (id: string) => `Placeholder ${id} has been started for you already.`;

/** Gives a sentence that names the placeholder. */
async function provide(prospect: Prospect, log: ActionLog, signal?: AbortSignal): Promise<string> {
  const { queue, size, life, plan, earlier } = await prepare(prospect, signal);
  if (earlier !== undefined) return hasOne(earlier);
  const [outcome] = await runPlan(plan, log, signal);
  // Callers who came together each saw none. All agree on which one stays.
  const [kept, ...spare] = await fitting(queue, size, signal);
  if (kept === undefined) throw new UserError(outcome?.message ?? "It is not in the queue.");
  if (spare.length > 0) await runPlan(planOf(queue, "remove-placeholder", removeStep(queue, spare)), log);
  return `Placeholder ${kept} was started for you, and ends by itself after ${duration(life)}.`;
}

async function prepare(prospect: Prospect, signal?: AbortSignal) {
  const { venue, job, wantsPlaceholder } = prospect;
  if (!wantsPlaceholder) throw new UserError("Only the job's owner can start one, for a job that could use it.");
  const queue = { ...venue, tag: { kind: PLACEHOLDER_KIND, name: ON_DEMAND, account: toJob(job).owner } };
  const { size, requirements, life } = await orderFor(prospect, signal);
  const [earlier] = await fitting(queue, size, signal);
  const until = Math.round(job.number("ServerTime") ?? Date.now() / 1000) + life;
  const text = placeholderText({ tag: queue.tag, size, requirements, count: 1, until });
  const consequences = [
    `It is yours, and asks for ${count(size.cores, "core")} and ${size.memoryMiB} MiB, as the job does.`,
    `It waits its turn like any job, and ends by itself after ${duration(life)}.`,
  ];
  const step = submitStep(queue, { target: "1 placeholder", text, consequences });
  const plan = { ...planOf(venue, "start-placeholder", step), verb: "Start", noun: "placeholder" };
  return { queue, size, life, plan, earlier };
}

/** It is of the job's size, and goes only where the job could follow. */
async function orderFor({ venue, job }: Prospect, signal?: AbortSignal) {
  const evaluator = new Evaluator(systemHost(NEWEST));
  const parents = await venue.pool.source.slots({ constraint: "PartitionableSlot =?= true" }, signal);
  const suited = parents.map((ad) => new Slot(ad).vacated).filter((ad) => obstacleTo(job, ad, evaluator) === undefined);
  const [example] = suited;
  if (!example) throw new UserError('No partitionable slot could run the job, even if empty. Ask "poolkeeper why".');
  const asked = (resource: string) => Math.ceil(requestOf(job, resource, example, evaluator) ?? 0);
  const size: Size = {
    cores: Math.max(1, asked("Cpus")),
    memoryMiB: Math.max(1, asked("Memory")),
    diskMiB: Math.max(1, Math.ceil(asked("Disk") / 1024)),
    gpus: asked("GPUs"),
  };
  const machines = [...new Set(suited.map((ad) => unparseValue(ad.string("Machine") ?? "")))];
  // A name is the machine's own to write, and in a submit file "$" would start a macro.
  const named = machines.filter((name) => !name.includes("$")).slice(0, MOST_MACHINES);
  const requirements = suited.length < parents.length ? `member(TARGET.Machine, {${named.join(", ")}})` : undefined;
  const worklife = (await readWorklives(venue.access, [example], evaluator, signal)).get(example);
  // Its slot could not be handed over after that.
  const life = Math.min(LONGEST_LIFE_SECONDS, worklife ?? Infinity);
  if (life < USUAL_CYCLE_SECONDS)
    throw new UserError(`With a CLAIM_WORKLIFE of ${life} s, it would be of no use. Raise that.`);
  return { size, requirements, life };
}

/** The ids of the caller's on-demand placeholders that are large enough and still of use, oldest first. */
async function fitting(queue: Queue, size: Size, signal?: AbortSignal): Promise<string[]> {
  const least = { Cpus: size.cores, Memory: size.memoryMiB, Disk: size.diskMiB * 1024, GPUs: size.gpus };
  const requests = Object.entries(least).map(([resource, amount]) => [`Request${resource}`, amount] as const);
  const { ours } = await ownJobs(queue, [...TAKEN_ATTRIBUTES, ...requests.map(([name]) => name)], signal);
  const isOfUse = (ad: ClassAd) => ["idle", "running"].includes(toJob(ad).state) && !isTaken(ad) && !isUsed(ad);
  return ours
    .filter((ad) => isOfUse(ad) && requests.every(([name, amount]) => (ad.number(name) ?? 0) >= amount))
    .map(idOf)
    .sort(byId)
    .map(printId);
}

/** The longest of the negotiators' latest cycles, from one's end to the next's. */
async function cycleSeconds({ venue }: Prospect, signal?: AbortSignal): Promise<number> {
  const attributes = [0, 1, 2].map((cycle) => `LastNegotiationCyclePeriod${cycle}`);
  // The placeholder is queued by now, and that must be told even if the collector has stopped answering.
  const ads = await venue.pool.source
    .daemons({ constraint: 'MyType == "Negotiator"', attributes }, signal)
    .catch(() => []);
  return Math.max(0, ...ads.flatMap((ad) => attributes.map((name) => ad.number(name) ?? 0))) || USUAL_CYCLE_SECONDS;
}
