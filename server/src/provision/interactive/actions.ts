/** Steps become plans here, for the controller and for changes by hand alike. */
import type { Action, Preparation } from "../../pools/actions/action";
import { type Plan, planAction } from "../../pools/actions/plan";
import { checkIdentity, SUBMIT_TOOLS } from "../submit-own";
import type { Shelf } from "./observe";
import type { Stock } from "./stock";

const CHANGES = {
  launch: { verb: "Submit", noun: "submission", tools: SUBMIT_TOOLS },
  renew: { verb: "Renew", noun: "placeholder", tools: ["condor_q", "condor_qedit"] },
  "hand-over": { verb: "Start", noun: "placeholder", tools: ["condor_q", "condor_now"] },
  remove: { verb: "Remove", noun: "placeholder", tools: ["condor_q", "condor_rm"] },
};

export type Change = keyof typeof CHANGES;

/** The steps test for themselves that things still stand as they did, so they need no second look here. */
export function planSteps(
  { pool }: Stock,
  shelf: Shelf,
  change: Change,
  preparation: Preparation,
  signal?: AbortSignal,
): Promise<Plan> {
  const { verb, noun, tools } = CHANGES[change];
  const action: Action<object> = {
    noun,
    tools,
    verb: () => verb,
    async prepare(_access, _names, _options, signal) {
      if (change === "launch" && preparation.steps.length > 0) await checkIdentity(shelf, signal);
      return preparation;
    },
  };
  const targets = [...preparation.steps.flatMap((step) => step.targets), ...preparation.refusals.keys()];
  return planAction(pool, { name: `placeholder-${change}`, action, options: {} }, targets, signal);
}
