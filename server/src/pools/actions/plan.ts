import { UserError } from "../../text/errors";
import { toShell } from "../../tools/shell";
import { limitTo } from "../limit";
import { type Pool, whyReadOnly } from "../pool";
import type { Step } from "./action";
import { type ActionName, ACTIONS } from "./actions";

const TARGETS_AT_ONCE = 8;

export interface Outcome {
  readonly target: string;
  readonly result: "done" | "failed" | "unknown";
  readonly message: string;
}

export interface Plan {
  readonly action: ActionName;
  readonly pool: Pool;
  readonly madeAt: Date;
  readonly steps: readonly Step[];
  /** The targets that the action cannot be done to. */
  readonly refusals: readonly Outcome[];
}

/** Looks at each target, and changes nothing. */
export async function makePlan(
  pool: Pool,
  action: ActionName,
  targets: readonly string[],
  signal?: AbortSignal,
): Promise<Plan> {
  const limit = limitTo(TARGETS_AT_ONCE);
  const prepare = async (target: string): Promise<Step | Outcome> => {
    try {
      const refusal = whyReadOnly(pool);
      if (refusal !== undefined || !pool.access) throw new UserError(refusal ?? `Pool ${pool.name} is not live.`);
      return await ACTIONS[action].prepare(pool.access, target, signal);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { target, result: "failed", message: error.message };
    }
  };
  const prepared = await Promise.all([...new Set(targets)].map((target) => limit(() => prepare(target))));
  signal?.throwIfAborted();
  const steps = prepared.filter((entry) => "call" in entry);
  return {
    action,
    pool,
    madeAt: new Date(),
    // Two names can stand for one target, as two slots do for their machine.
    steps: steps.filter((step, index) => steps.findIndex(({ target }) => target === step.target) === index),
    refusals: prepared.filter((entry) => "result" in entry),
  };
}

/** What the user is asked to confirm. */
export function describePlan({ action, pool, steps, refusals }: Plan) {
  return {
    question: `${ACTIONS[action].verb} ${steps.map(({ target }) => target).join(", ")} in pool ${pool.name}?`,
    consequences: [
      ...new Set(steps.flatMap((step) => step.consequences)),
      ...refusals.map(({ target, message }) => `Left out: ${target}. ${message}`),
    ],
    commands: steps.map(({ call }) => toShell(call)),
  };
}
