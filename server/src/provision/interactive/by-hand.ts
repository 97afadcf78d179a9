/** What the command and the editor do to placeholders. The counts hold for them as for the controller. */
import type { Plan } from "../../pools/actions/plan";
import { UserError } from "../../text/errors";
import { dutyName } from "../tags";
import { planSteps } from "./actions";
import { allowedPlan } from "./duty";
import { launchStep, rosterSteps } from "./launch";
import type { Placeholder } from "./model";
import { observe } from "./observe";
import { removeStep } from "./steps";
import type { Stock } from "./stock";
import { summarise, tally } from "./tally";

/** Submits those that are missing at this hour, whatever the back-off. It rejects if none is. */
export async function planFill(stock: Stock, signal?: AbortSignal): Promise<Plan> {
  const sight = await observe(stock, signal);
  const { launches, notes } = await allowedPlan(sight, signal);
  const obstacle = notes.find(({ code }) => code === "not-super-user")?.message;
  if (launches.length === 0) throw new UserError(obstacle ?? `No placeholder is missing. ${summarise(tally(sight))}`);
  const steps = [...rosterSteps(sight), ...launches.map((launch) => launchStep(sight, launch))];
  const refusals = new Map(obstacle === undefined ? [] : [["other users' placeholders", obstacle]]);
  const consequences = [`Without a controller they end within ${Math.ceil(sight.lifeSeconds / 60)} min.`];
  return planSteps(stock, sight.shelf, "launch", { steps, refusals, consequences }, signal);
}

/** `ids` are such as 12.0. */
export async function planRemove(stock: Stock, ids: readonly string[], signal?: AbortSignal): Promise<Plan> {
  const { shelf, placeholders } = await observe(stock, signal);
  const objection = (id: string, found: Placeholder | undefined) => {
    if (!found) return `${dutyName(stock.tag)} has no placeholder ${id}. "poolkeeper placeholders" lists them.`;
    if (found.state === "leaving") return `Placeholder ${id} is already leaving.`;
    return found.state === "taken" ? `A caller is moving a job onto the slot of ${id}, and will remove it.` : undefined;
  };
  const refusals = new Map<string, string>();
  for (const id of ids) {
    const why = objection(
      id,
      placeholders.find((each) => each.id === id),
    );
    if (why !== undefined) refusals.set(id, why);
  }
  const chosen = [...new Set(ids)].filter((id) => !refusals.has(id));
  const steps = chosen.length > 0 ? [removeStep(shelf, chosen, "by-hand")] : [];
  const consequences = ['A running controller replaces those that are wanted. To keep fewer, lower "count".'];
  return planSteps(stock, shelf, "remove", { steps, refusals, consequences }, signal);
}
