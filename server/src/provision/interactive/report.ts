/** How a stock stands, for the command and the editor. */
import { submitterAt } from "../../pools/actions/jobs/submit";
import { naturalOrder } from "../../pools/model/group";
import { UserError } from "../../text/errors";
import { HISTORY_SCANNED } from "../../tools/condor-history";
import type { Note } from "../duty";
import { withClaims } from "./claims";
import { type Cost, costOf } from "./cost";
import { allowedPlan } from "./duty";
import type { Placeholder } from "./model";
import { observe, type Shelf, withPast } from "./observe";
import type { Stock } from "./stock";
import { superUserProblem } from "./super-user";
import { summarise, type Tally, tally } from "./tally";

/** `poolkeeper placeholders --format json` prints this, so its fields are public. */
export interface StockReport {
  readonly name: string;
  readonly schedd: string;
  /** On the schedd's clock. */
  readonly now: number;
  readonly shared: boolean;
  readonly summary: string;
  readonly lines: readonly Tally[];
  readonly placeholders: readonly Placeholder[];
  readonly cost: Cost;
  readonly notes: readonly Note[];
}

/** It needs only READ rights. It reads the history, which costs the schedd a process, so it is not to be polled fast. */
export async function readReport(stock: Stock, signal?: AbortSignal): Promise<StockReport> {
  const { settings } = stock;
  const { sight, history } = await withPast(
    await withClaims(await observe(stock, signal), signal),
    signal,
    HISTORY_SCANNED,
  );
  const shared = settings.users === undefined;
  const [plan, onCaller] = await Promise.all([
    allowedPlan(sight, signal),
    shared ? notesOnCaller(sight.shelf, signal) : [],
  ]);
  const lines = tally(sight);
  const placeholders = [...sight.placeholders, ...sight.newer].sort((a, b) => naturalOrder(a.id, b.id));
  return {
    ...{ name: settings.name, schedd: sight.shelf.schedd.name, now: sight.now, shared },
    ...{ summary: summarise(lines), lines, placeholders },
    cost: costOf(settings, placeholders, history),
    notes: [...onCaller, ...plan.notes],
  };
}

/** Whether whoever is looking could hand a shared placeholder out. One who may only read is not expected to. */
async function notesOnCaller({ access, schedd, tag }: Shelf, signal?: AbortSignal): Promise<Note[]> {
  const you = await submitterAt(access, schedd.name, signal).catch((error: unknown) => {
    if (error instanceof UserError && !signal?.aborted) return undefined;
    throw error;
  });
  const problem = you === undefined ? undefined : await superUserProblem(access, schedd.name, you, signal);
  if (!problem) return [];
  const stake = `Only a super user can give a placeholder of ${tag.account}'s to another user's job. If the set is only for ${tag.account}, say so in "users".`;
  return [{ level: "warning", code: problem.code, message: `${problem.message} ${stake}` }];
}
