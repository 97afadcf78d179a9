/** A plan in words, the same for the editor and the shell. */
import { count, duration, someOf } from "../../text/wording";
import type { Eviction } from "../actions/daemons/evictions";
import { type Cap, DEFAULT_CAP_PERCENT } from "./cap";
import { coresOf } from "./knapsack";
import type { DrainPlan, PlannedMachine } from "./plan";

const AIMS = { "least-loss": "losing the least work", soonest: "as soon as possible" };
const BASES = {
  given: "",
  default: ` (the default, ${DEFAULT_CAP_PERCENT}%)`,
  "largest-machine": " (the default on a small pool, its largest machine)",
};
const NO_PROMISE =
  "Once the machine is empty, the negotiator gives it to whoever is next in turn.\n" +
  "That may be another job: nothing reserves it for this one.";

/** The answer, in a sentence or two. */
export function summarise(plan: DrainPlan, gap = " "): string {
  const { goal, verdict, explanation, machines, underWay, group } = plan;
  if (verdict === "impossible") return `Cannot free ${goal}.${gap}${explanation ?? ""}`;
  if (verdict === "needless") {
    return `No new drain is needed to free ${goal}.${gap}${explanation ?? `Draining already: ${namesOf(underWay)}.`}`;
  }
  const lost = machines.reduce((sum, { coreHours }) => sum + coreHours, 0);
  const jobs = machines.reduce((sum, { evictions }) => sum + evictions.length, 0);
  const toll =
    jobs === 0
      ? "No job is evicted."
      : `That evicts up to ${count(jobs, "job")}, the last ${after(lastEviction(machines))}, and loses ${hours(lost)}.`;
  return `Drain ${group === undefined ? "" : `${group}: `}${namesOf(machines)}.${gap}${toll}`;
}

export function describeDrainPlan(plan: DrainPlan, pool: string): string {
  const { goal, objective, machines, underWay, options, silent } = plan;
  const borrowed = underWay.filter(({ drainReason }) => drainReason !== options.reason);
  const listed = [
    ...machines.flatMap((machine) => describeMachine(machine, "")),
    ...underWay.flatMap((machine) => describeMachine(machine, ", draining already")),
  ];
  const notes = [
    describeCap(plan),
    borrowed.length > 0 &&
      `Draining for another reason, which may end by itself as defrag's drains do: ${namesOf(borrowed)}.`,
    silent.length > 0 &&
      `Not heard from lately, or listed without their jobs' slots, so not to be relied on: ${someOf(silent)}.`,
    listed.length > 0 && options.resume && NO_PROMISE,
    machines.some(({ evictions }) => evictions.length > 0) &&
      "A job that ends or checkpoints before its eviction loses less.",
  ];
  const paragraphs = [
    [`Goal: free ${goal}.`, `In pool ${pool}, ${AIMS[objective]}, by a ${options.speed} drain.`],
    [summarise(plan, "\n")],
    listed,
    notes.filter((note) => typeof note === "string"),
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

function describeMachine(machine: PlannedMachine, remark: string): string[] {
  const { name, cores, evictions, coreHours, freeInSeconds, freeWithinSeconds } = machine;
  const head = `${name} (${count(cores, "core")}${remark})`;
  if (evictions.length === 0) return [`${head}: empty now`];
  const slowest = freeWithinSeconds > freeInSeconds ? ` (within ${duration(freeWithinSeconds)})` : "";
  return [`${head}: free ${after(freeInSeconds)}${slowest}, loses ${hours(coreHours)}`, ...evictions.map(describeJob)];
}

function describeJob({ jobId, user = "an unknown user", when, inSeconds, coreHours }: Eviction): string {
  const fate = {
    atOnce: "evicted at once",
    unpublished: "may be evicted at once",
    within: `evicted within ${duration(inSeconds)}`,
    later: `evicted ${after(inSeconds)}`,
  }[when];
  return `  job ${jobId} of ${user}: ${fate}, ${hours(coreHours)}`;
}

function describeCap({ cap, capWanted, verdict, limit, machines, objective }: DrainPlan): string {
  const use = `${shareOf(cap)}\nDraining already: ${cap.drainingCores}.`;
  if (verdict !== "drain") return use;
  const better = objective === "soonest" ? "be free sooner or lose less" : "lose less";
  const effect =
    limit === "cap"
      ? `The cap limited the choice: with ${capWanted ?? 0} cores, another would ${better}.`
      : "The cap did not limit the choice.";
  return `${use} This plan adds ${coresOf(machines)}.\n${effect}`;
}

function shareOf({ cores, poolCores, basis }: Cap): string {
  return `Cap: ${cores} of ${count(poolCores, "core")} may drain${BASES[basis]}.`;
}

function lastEviction(machines: readonly PlannedMachine[]): number {
  return machines.reduce((latest, { freeInSeconds }) => Math.max(latest, freeInSeconds), 0);
}

function namesOf(machines: readonly PlannedMachine[]): string {
  return someOf(
    machines.map(({ name }) => name),
    4,
  );
}

function after(seconds: number): string {
  return seconds === 0 ? "at once" : `in ${duration(seconds)}`;
}

function hours(coreHours: number): string {
  return coreHours < 0.1 ? "under 0.1 core-hours" : `${coreHours.toFixed(coreHours < 10 ? 1 : 0)} core-hours`;
}
