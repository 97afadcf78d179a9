/** What one policy would do to a pool's jobs, and how that differs from what its daemons run. */
import { BeyondLimits, type Host } from "../../classad/run";
import { hasUnknown, showUnknown } from "../../macro/unknown";
import { toJob } from "../model/job";
import type { WholePool } from "../whole-pool";
import { judgeAdmission } from "./admission";
import { judgeEviction } from "./eviction";
import { applied, type Knobs, type Proposal, unknownAmong } from "./knobs";
import { notesOn, obstacleTo } from "./obstacles";
import { judgePeriodic } from "./periodic";
import { type Kind, type Policy, policyOf, SLOT_TYPE } from "./policies";
import type { Running } from "./running";
import { judgeStart } from "./start";
import { Expressions, NO, type QueuedJob, type Trial, type Verdict, type Verdicts } from "./trial";

/** `poolkeeper what-if --format json` prints this, so its fields are public. */
export interface Forecast {
  readonly knob: string;
  readonly kind: Kind;
  readonly value: string;
  /** Why there are no counts. */
  readonly obstacle?: string;
  /** It, or a policy that bears on it, depends on the machine or on something that was not read. */
  readonly unsure: boolean;
  readonly counts?: Counts;
  /** The distinct values that the daemons run now. An empty one is unset. */
  readonly running: readonly string[];
  /** Absent if what the daemons run now is not known. */
  readonly change?: { readonly more: number; readonly fewer: number; readonly notCompared: number };
  /** Whether some queues could not be read. */
  readonly partial: boolean;
  /** Those that both values plainly leave alone are left out, except for START. */
  readonly jobs: readonly JobForecast[];
  readonly notes: readonly string[];
}

export type Counts = Readonly<Record<"considered" | "affected" | "later" | "untold", number>>;

export interface JobForecast extends Verdict {
  readonly schedd: string;
  readonly id: string;
  readonly owner: string;
  readonly state: string;
  /** Whether the running value is true of it. Absent if that is not known. */
  readonly now?: boolean;
}

export interface Subject {
  readonly pool: WholePool;
  readonly running: Running;
  readonly host: Host;
}

export class Forecaster {
  private readonly jobs: readonly QueuedJob[];
  /** An edit seldom changes these. */
  private readonly present = new Map<string, Verdicts>();

  constructor(private readonly subject: Subject) {
    this.jobs = subject.pool.queues.flatMap(({ schedd, ads }) => ads.map((ad) => ({ schedd, ad })));
  }

  async forecast(policy: Policy, proposal: Proposal, pause: Trial["pause"]): Promise<Forecast> {
    const { pool, running, host } = this.subject;
    const { knob, kind, daemon } = policy;
    const expressions = new Expressions(host, kind === "SUBMIT_REQUIREMENT" ? "new" : "old");
    const common = { policy, pool, running, jobs: this.jobs, expressions, pause };
    const trial = {
      ...common,
      knobsFrom: applying(proposal, knob),
      attributes: expressions.entries(proposal.attributes),
    };
    const knobs = applied(proposal, [...running[daemon].values()][0]);
    const head = {
      knob,
      kind,
      value: showUnknown(knobs[knob] ?? ""),
      unsure: proposal.unsure.includes(knob) || (interacts(knob) && unknownAmong(knobs).some(interacts)),
      running: [...new Set([...running[daemon].values()].map((each) => each[knob] ?? ""))],
      partial: pool.failures.length > 0,
    };
    const stopped = (obstacle: string) => ({ ...head, obstacle, jobs: [], notes: [] });
    const obstacle = obstacleTo(policy, knobs, trial) ?? lackOfAds(policy, pool);
    if (obstacle !== undefined) return stopped(obstacle);

    try {
      const then = await judge(trial, trial);
      // Knobs for slot types decide which slots are compared.
      const key = [knob, ...Object.keys(knobs).filter((name) => SLOT_TYPE.test(name) && knobs[name])].join();
      const now =
        this.present.get(key) ?? (await judge({ ...common, knobsFrom: (same) => same, attributes: [] }, trial));
      this.present.set(key, now);
      return { ...head, ...compare(this.jobs, then, now, kind === "START"), notes: notesOn(trial, knobs) };
    } catch (error) {
      if (error instanceof BeyondLimits) return stopped(`cannot tell. ${error.message}`);
      throw error;
    }
  }
}

/** The periodic policies take jobs from each other, and so do those that evict. */
function interacts(knob: string): boolean {
  const kind = policyOf(knob)?.kind;
  return kind !== "START" && kind !== "SUBMIT_REQUIREMENT";
}

/** A value that builds on the running one stays unknown for a daemon that did not answer. */
function applying(proposal: Proposal, knob: string): Trial["knobsFrom"] {
  const made = new Map<Knobs | undefined, Knobs>();
  return (running) => {
    const knobs = made.get(running) ?? applied(proposal, running);
    made.set(running, knobs);
    return hasUnknown(knobs[knob] ?? "") ? undefined : knobs;
  };
}

function lackOfAds({ daemon }: Policy, { noQueues, queues, failures, slots }: WholePool): string | undefined {
  if (queues.length === 0) return `cannot tell: no queue was read. ${noQueues ?? failures[0]?.message ?? ""}`.trim();
  return daemon === "startd" && slots.length === 0 ? "cannot tell: the pool lists no slot" : undefined;
}

function judge(trial: Trial, proposed: Trial): Promise<Verdicts> {
  const { kind, daemon } = trial.policy;
  if (daemon === "startd") return kind === "START" ? judgeStart(trial, proposed) : judgeEviction(trial, proposed);
  return kind === "SUBMIT_REQUIREMENT" ? judgeAdmission(trial) : judgePeriodic(trial);
}

/** With `listAll`, also the jobs that both values are plainly false for. */
function compare(all: readonly QueuedJob[], then: Verdicts, present: Verdicts, listAll: boolean) {
  const counts = { considered: then.size, affected: 0, later: 0, untold: 0 };
  const change = { more: 0, fewer: 0, notCompared: 0 };
  const jobs: JobForecast[] = [];
  for (const job of all) {
    const verdict = then.get(job) ?? (holds(present.get(job)) ? NO : undefined);
    if (!verdict) continue;
    const [would, now] = [holds(verdict), holds(present.get(job))];
    if (verdict.effect !== "no") counts[verdict.effect === "yes" ? "affected" : verdict.effect]++;
    if (would === undefined || now === undefined) change.notCompared++;
    else if (would !== now) change[would ? "more" : "fewer"]++;
    if (!listAll && would === false && !now && verdict.remark === undefined) continue;
    const { id, owner, state } = toJob(job.ad);
    jobs.push({ schedd: job.schedd, id, owner, state, ...verdict, now });
  }
  return { counts, jobs, change: change.notCompared < then.size ? change : undefined };
}

function holds(verdict: Verdict | undefined): boolean | undefined {
  return verdict?.effect === "untold" ? undefined : verdict !== undefined && verdict.effect !== "no";
}
