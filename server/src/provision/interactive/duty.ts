import type { Step } from "../../pools/actions/action";
import { chunks } from "../../pools/chunks";
import { partition } from "../../pools/model/group";
import { count, someOf } from "../../text/wording";
import type { Decision, Duty, Move, Note } from "../duty";
import { NO_HISTORY } from "../own-jobs";
import { JOBS_A_COMMAND } from "../tags";
import { type Change, planSteps } from "./actions";
import { withClaims } from "./claims";
import { whyNoForward } from "./forward";
import { launchStep, othersOf, rosterSteps } from "./launch";
import type { StockPlan } from "./model";
import { notesOnNewer } from "./notes";
import { observe, type Sight, withPast } from "./observe";
import { planStock } from "./plan";
import { relayMoves } from "./relay";
import { removeStep, renewStep } from "./steps";
import type { Stock } from "./stock";
import { notesOnCallers, superUserProblem } from "./super-user";
import { summarise, tally } from "./tally";
import { describeSome, REMOVAL_CAUSES } from "./wording";

export function stockDuty(stock: Stock): Duty {
  const { tag, pool, schedd } = stock;
  const settings = { ...stock.settings, ...stock.controller };
  return { tag, pool, schedd, settings, decide: (signal) => decide(stock, signal) };
}

async function decide(stock: Stock, signal?: AbortSignal): Promise<Decision> {
  const seen = await withClaims(await observe(stock, signal), signal);
  const past = planStock(seen).launches.length > 0 ? await withPast(seen, signal) : undefined;
  const sight = past?.sight ?? seen;
  const { access, schedd } = sight.shelf;
  const plan = await editablePlan(sight, await allowedPlan(sight, signal), signal);
  const callers = stock.settings.users ? [] : await notesOnCallers(access, schedd.name, signal);
  return {
    summary: summarise(tally(sight)),
    notes: [...plan.notes, ...callers, ...(past && !past.history ? [NO_HISTORY] : [])],
    moves: movesOf(stock, sight, plan),
  };
}

/** The plan, less the launches that the schedd is sure to refuse. */
export async function allowedPlan(sight: Sight, signal?: AbortSignal): Promise<StockPlan> {
  const { shelf, settings, newer } = sight;
  const { account } = settings;
  const whole = planStock(sight);
  const plan = { ...whole, notes: [...whole.notes, ...notesOnNewer(newer)] };
  if (plan.launches.every(({ owner }) => owner === account)) return plan;
  // A missing user record is no obstacle: the roster makes one.
  const problem = await superUserProblem(shelf.access, shelf.schedd.name, account, signal);
  if (problem?.code !== "not-super-user") return plan;
  const message = `No placeholder can be submitted for ${someOf(othersOf(settings))}. ${problem.message} Or let each user run a controller of their own.`;
  const note: Note = { level: "warning", code: problem.code, message };
  return { ...plan, launches: plan.launches.filter(({ owner }) => owner === account), notes: [note, ...plan.notes] };
}

/** The plan, less the edits that the tools cannot make. */
export async function editablePlan({ shelf }: Sight, plan: StockPlan, signal?: AbortSignal): Promise<StockPlan> {
  if (plan.renewals.length === 0 && plan.relays.length === 0) return plan;
  const tooOld = await whyNoForward(shelf, signal);
  if (tooOld === undefined) return plan;
  const note: Note = { level: "warning", code: "old-tools", message: `No placeholder can be renewed. ${tooOld}` };
  return { ...plan, renewals: [], relays: [], notes: [note, ...plan.notes] };
}

/** Renewals cannot wait. What is removed no longer counts, so that comes before the launches. */
function movesOf(stock: Stock, sight: Sight, { renewals, removals, launches, relays }: StockPlan): Move[] {
  const { shelf } = sight;
  const move = (change: Change, reason: string, step: Step): Move => ({
    reason,
    plan: (signal) => planSteps(stock, shelf, change, { steps: [step], refusals: new Map() }, signal),
  });
  return [
    ...batches(renewals, ({ until }) => String(until)).map(([{ until }, alike]) => {
      const reason = `Renew ${count(alike.length, "placeholder")}, until ${new Date(until * 1000).toISOString()}.`;
      return move(
        "renew",
        reason,
        renewStep(
          shelf,
          alike.map(({ id }) => id),
          until,
        ),
      );
    }),
    ...batches(removals, ({ cause }) => cause).map(([{ cause }, alike]) => {
      const ids = alike.map(({ placeholder }) => placeholder.id);
      return move("remove", `Remove ${someOf(ids)}: ${REMOVAL_CAUSES[cause]}.`, removeStep(shelf, ids, cause));
    }),
    ...rosterSteps(sight).map((step) => move("launch", "Record the users who get placeholders of their own.", step)),
    // A move for each, so that a user whom the schedd refuses holds up no other.
    ...launches.map((launch) => {
      const reason = `Submit ${describeSome(launch.count, launch.size, launch.owner)}, to have ${launch.wanted}.`;
      return move("launch", reason, launchStep(sight, launch));
    }),
    ...relays.flatMap((relay) => relayMoves(stock, sight, relay)),
  ];
}

/** The items that one command can name, each with one that stands for them all. */
function batches<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, Item[]][] {
  return [...partition(items, keyOf).values()].flatMap((alike) =>
    chunks(alike, JOBS_A_COMMAND).map((some): [Item, Item[]] => [alike[0], some]),
  );
}
