import { randomUUID } from "node:crypto";
import type { ActionLog } from "../../pools/actions/log";
import { describePlan, makePlan, type Plan } from "../../pools/actions/plan";
import { refuseIfOld, runPlan } from "../../pools/actions/run";
import type { Fleet } from "../../pools/monitor/fleet";
import { UserError } from "../../text/errors";
import type { PlanParams, PlanSummary, TargetOutcome } from "../protocol";

/** The client never says that a plan was declined, so only the latest few are kept. */
const MAX_PENDING = 16;
const MAX_REASONS = 5;

/** Something in a pool that has settings and rows of its own. */
interface Scope {
  /** Why its plans no longer hold, without a full stop. */
  readonly lapse: string | undefined;
  invalidate(): Promise<void>;
}

/** For a plan whose commands each depend on how the last went. */
export type Conductor = (log: ActionLog, signal: AbortSignal) => Promise<TargetOutcome[]>;

interface Pending {
  readonly plan: Plan;
  readonly scope?: Scope;
  readonly conduct?: Conductor;
}

/** Plans that wait for the user. The client holds only an id, so what runs is exactly what was shown. */
export class Plans {
  private readonly pending = new Map<string, Pending>();

  constructor(
    private readonly fleet: Fleet,
    private readonly log: ActionLog,
  ) {}

  async make({ pool, targets, ...intent }: PlanParams, signal: AbortSignal): Promise<PlanSummary> {
    const monitor = this.fleet.get(pool);
    if (targets.length === 0) throw new UserError("Choose at least one target.");
    return this.offer(await makePlan(monitor.pool, intent, targets, signal));
  }

  /** Keeps a plan for `run`. Its pool must be one of the fleet's. */
  offer(plan: Plan, scope?: Scope, conduct?: Conductor): PlanSummary {
    if (plan.steps.length === 0) {
      // The row that offered the action was probably out of date.
      void this.fleet.get(plan.pool.name).invalidate();
      void scope?.invalidate();
      throw new UserError([...new Set(plan.refusals.map(({ message }) => message))].slice(0, MAX_REASONS).join("\n"));
    }
    const id = randomUUID();
    this.pending.set(id, { plan, scope, conduct });
    for (const old of [...this.pending.keys()].slice(0, -MAX_PENDING)) this.pending.delete(old);
    return { id, ...describePlan(plan) };
  }

  async run(id: string, signal: AbortSignal): Promise<TargetOutcome[]> {
    const { plan, scope, conduct } = this.pending.get(id) ?? {};
    this.pending.delete(id);
    if (!plan) throw new UserError("This plan has already been run, or has expired. Start again.");
    const monitor = this.fleet.monitors.get(plan.pool.name);
    if (monitor?.pool !== plan.pool) {
      throw new UserError(`The settings of pool ${plan.pool.name} have changed, so nothing was done. Start again.`);
    }
    if (scope?.lapse !== undefined) throw new UserError(`${scope.lapse}, so nothing was done. Start again.`);
    refuseIfOld(plan);
    const outcomes = await (conduct ? conduct(this.log, signal) : runPlan(plan, this.log, signal));
    // Not awaited: a schedd that hangs must not hold the outcome back.
    void monitor.invalidate();
    void scope?.invalidate();
    return outcomes;
  }
}
