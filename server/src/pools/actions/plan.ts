import { UserError } from "../../text/errors";
import { count, someOf } from "../../text/wording";
import { toShell } from "../../tools/shell";
import { refuseGuardedMembers } from "../federation/acting";
import { groupBy } from "../model/group";
import { type Pool, whyReadOnly } from "../pool";
import type { Action, Preparation, Step } from "./action";
import { ACTIONS, type Intent } from "./actions";

/** With more targets than this, the question counts them. */
const MOST_NAMED = 4;

export interface Outcome {
  readonly target: string;
  readonly result: "done" | "failed" | "unknown";
  readonly message: string;
}

export interface Plan {
  /** What the action log calls it. */
  readonly action: string;
  readonly verb: string;
  readonly noun: string;
  readonly pool: Pool;
  readonly madeAt: Date;
  readonly consequences: readonly string[];
  readonly steps: readonly Step[];
  /** The targets that the action cannot be done to. */
  readonly refusals: readonly Outcome[];
}

/** Looks at each target, and changes nothing. */
export function makePlan(pool: Pool, intent: Intent, targets: readonly string[], signal?: AbortSignal): Promise<Plan> {
  const action: Action<Intent["options"]> = ACTIONS[intent.action];
  return planAction(pool, { name: intent.action, action, options: intent.options }, targets, signal);
}

interface Choice<Options> {
  readonly name: string;
  readonly action: Action<Options>;
  readonly options: Options;
}

/** The same for an action of a higher layer, which `ACTIONS` cannot list. */
export async function planAction<Options>(
  pool: Pool,
  choice: Choice<Options>,
  targets: readonly string[],
  signal?: AbortSignal,
): Promise<Plan> {
  const { name, action, options } = choice;
  const names = [...new Set(targets)];
  const prepared = await prepare(pool, choice, names, signal).catch((error: unknown): Preparation => {
    if (!(error instanceof UserError)) throw error;
    return { steps: [], refusals: new Map(names.map((name) => [name, error.message])) };
  });
  signal?.throwIfAborted();
  const { steps, consequences = [] } = prepared;
  const refusals = [...prepared.refusals].map(([target, message]): Outcome => ({ target, result: "failed", message }));
  const wording = { action: name, verb: action.verb(options), noun: action.noun };
  return { ...wording, pool, madeAt: new Date(), consequences, steps, refusals };
}

async function prepare<Options>(
  pool: Pool,
  { action, options }: Choice<Options>,
  names: readonly string[],
  signal?: AbortSignal,
) {
  const refusal = whyReadOnly(pool);
  if (refusal !== undefined || !pool.access) throw new UserError(refusal ?? `Pool ${pool.name} is not live.`);
  const [lack] = (await pool.access.runner.missing(action.tools, signal)).values();
  if (lack !== undefined) throw new UserError(lack);
  if (!action.tellsPoolsApart) refuseGuardedMembers(pool);
  return action.prepare(pool.access, names, options, signal, pool);
}

/** What the user is asked to confirm. */
export function describePlan({ verb, noun, pool, consequences, steps, refusals }: Plan) {
  const targets = steps.flatMap((step) => step.targets);
  const calls = steps.flatMap((step) => step.calls);
  const counted = targets.length > MOST_NAMED;
  const what = counted ? count(targets.length, noun) : targets.join(", ");
  const leftOut = groupBy(
    refusals,
    ({ message }) => message,
    (alike, message) => `Left out: ${someOf(alike.map(({ target }) => target))}. ${message}`,
  );
  return {
    question: `${verb} ${what} in pool ${pool.name}?`,
    consequences: [
      ...(counted ? [`They are ${someOf(targets)}.`] : []),
      ...new Set([...consequences, ...steps.flatMap((step) => step.consequences)]),
      ...leftOut.values(),
    ],
    leftOut: [...leftOut.values()],
    commands: calls.map(toShell),
    outline: calls.map((call) => (call.gist === undefined ? toShell(call) : `# ${call.gist}`)),
  };
}
