import type { ClassAd } from "../../classad/ad";
import { Evaluator } from "../../classad/evaluator";
import type { Host } from "../../classad/run";
import type { DrainOptions } from "../../tools/condor-drain";
import type { Eviction } from "../actions/daemons/evictions";
import { type Candidate, candidatesOf } from "./candidates";
import { type Cap, capFor } from "./cap";
import { compareBy } from "./choose";
import { checkGoal, describeGoal, type DrainRequest, type Objective, reasonFor } from "./goal";
import { coresOf } from "./knapsack";
import { searchFor } from "./search";

export interface PlannedMachine {
  readonly name: string;
  readonly cores: number;
  readonly memoryMiB: number;
  readonly gpus: number;
  readonly coreHours: number;
  readonly freeInSeconds: number;
  readonly freeWithinSeconds: number;
  readonly evictions: readonly Eviction[];
  readonly drainReason?: string;
}

/** `poolkeeper plan-drain --format json` prints this, so its fields are public. */
export interface DrainPlan {
  readonly goal: string;
  readonly objective: Objective;
  /** `needless`: the goal is met as things are, or will be by drains that are under way. */
  readonly verdict: "drain" | "needless" | "impossible";
  /** What kept the plan from being better, or from being made: the cap, or a lack of fitting machines. */
  readonly limit: "cap" | "machines" | null;
  /** Why there is nothing to drain, and what would do. */
  readonly explanation?: string;
  readonly cap: Cap;
  /** With the limit `cap`: the cap that would allow the best choice or, if there is no plan, any. */
  readonly capWanted?: number;
  readonly group?: string;
  /** To be drained. */
  readonly machines: readonly PlannedMachine[];
  /** Draining already, and counted towards the goal. */
  readonly underWay: readonly PlannedMachine[];
  /** Machines that have stopped reporting. They are chosen only as part of a group that was named. */
  readonly silent: readonly string[];
  /** For the `drain` action. */
  readonly options: Required<DrainOptions>;
}

/** Chooses the machines to drain. It does no I/O, and takes the time from `host`. */
export function planDrain(slots: readonly ClassAd[], request: DrainRequest, host: Host): DrainPlan {
  const { goal, objective = "least-loss", speed = "graceful" } = request;
  checkGoal(goal);
  const evaluator = new Evaluator(host);
  const machines = candidatesOf(slots, { speed, now: host.now(), evaluator });
  const cap = capFor(machines, request.cap);
  // No job can start on a machine that stays drained.
  const options = { speed, reason: reasonFor(request), resume: goal.kind === "job" };
  const silent = machines.filter((machine) => machine.silent).map(({ name }) => name);
  const empty = { goal: describeGoal(goal), objective, cap, machines: [], underWay: [], silent, options };

  const search = searchFor(goal, machines, { objective, reason: options.reason, evaluator });
  if ("needless" in search) return { verdict: "needless", limit: null, explanation: search.needless, ...empty };
  if ("impossible" in search) {
    return { verdict: "impossible", limit: "machines", explanation: search.impossible, ...empty };
  }

  const [best, uncapped] = [search.best(Math.max(0, cap.cores - cap.drainingCores)), search.best(Infinity)];
  if (!best || !uncapped) {
    const capWanted = cap.drainingCores + search.fewestCores;
    const explanation = `The cap is too low. A cap of ${capWanted} cores would do.`;
    return { verdict: "impossible", limit: "cap", explanation, capWanted, ...empty };
  }
  const capped = compareBy(objective, uncapped, best) < 0;
  return {
    verdict: best.machines.length > 0 ? "drain" : "needless",
    limit: capped ? "cap" : null,
    ...(capped && { capWanted: cap.drainingCores + uncapped.cores }),
    ...empty,
    group: best.group,
    machines: best.machines.map(toPlanned),
    underWay: best.underWay.map(toPlanned),
  };
}

/** For a plan that waited for someone's answer, given one that was made afresh. Others may have begun to drain. */
export function whyOutdated({ machines }: DrainPlan, { cap }: DrainPlan): string | undefined {
  if (cap.drainingCores + coresOf(machines) <= cap.cores) return undefined;
  return "The pool has changed, and the plan would now pass the cap, so nothing was drained. Plan again.";
}

function toPlanned(machine: Candidate): PlannedMachine {
  const { name, cores, memoryMiB, gpus, cost, freeInSeconds, freeWithinSeconds, evictions, drainReason } = machine;
  return {
    name,
    cores,
    memoryMiB,
    gpus,
    coreHours: cost / 3600,
    freeInSeconds,
    freeWithinSeconds,
    evictions,
    drainReason,
  };
}
