import { UserError } from "../../text/errors";
import { planAction, type Plan } from "../actions/plan";
import { type Outlook, type RankedPool, rankPools } from "./rank";
import type { Route } from "./route";
import { type Dispatch, dispatchOf, send } from "./send";
import { type Scope, surveyPools } from "./survey";
import type { FileWork, Work } from "./work";

const HEADLINES: Record<Outlook, string> = {
  now: "can start now",
  partly: "some can start now",
  later: "would wait",
  unknown: "unknown",
  never: "does not fit",
};

/** `poolkeeper rank --format json` prints this, so its fields are public. */
export interface Ranking {
  readonly subject: string;
  /** The first pool that is eligible. */
  readonly best: string | null;
  readonly pools: readonly RankedPool[];
  readonly notes: readonly string[];
}

export interface Placement {
  readonly ranking: Ranking;
  /** By pool. */
  readonly routes: ReadonlyMap<string, Route | undefined>;
}

export async function place(work: Work, scope: Scope, signal: AbortSignal): Promise<Placement> {
  const prospects = await surveyPools(work, scope, signal);
  const pools = rankPools(prospects);
  const metas = scope.pools.filter(({ settings }) => settings.meta);
  const notes = [...work.notes, ...metas.map(({ name }) => `${name} is a meta collector, and no place to run.`)];
  return {
    ranking: { subject: work.name, best: pools.find(({ eligible }) => eligible)?.pool ?? null, pools, notes },
    routes: new Map(prospects.map(({ pool, route }) => [pool, route])),
  };
}

/** The plan that sends the file to the best of the pools. Throws, with each one's reasons, if none will do. */
export async function planBest(
  work: FileWork,
  scope: Scope,
  signal: AbortSignal,
): Promise<{ plan: Plan; dispatch: Dispatch }> {
  const { ranking, routes } = await place(work, scope, signal);
  const chosen = ranking.pools.find(({ eligible }) => eligible);
  const route = chosen && routes.get(chosen.pool);
  if (!route) throw new UserError(`Nothing was submitted. ${describeRanking(ranking)}`);
  const others = ranking.pools.filter((each) => each !== chosen).map((each) => `${each.pool} (${headlineOf(each)})`);
  const why = [
    `It goes to pool ${chosen.pool}. ${chosen.reasons.join(" ")}`,
    ...(others.length > 0 ? [`Passed over: ${others.join(", ")}.`] : []),
    ...work.notes,
  ];
  const dispatch = dispatchOf(work.readBy(route.entry.release), route, chosen.pool, scope.env);
  const choice = { name: "submitToBest", action: send, options: dispatch };
  const plan = await planAction(route.entry.pool, choice, [work.file.path], signal);
  return { plan: { ...plan, consequences: [...why, ...plan.consequences] }, dispatch };
}

export function headlineOf({ outlook, route, room }: RankedPool): string {
  return route || !room || outlook === "never" ? HEADLINES[outlook] : `${HEADLINES[outlook]}, but cannot be chosen`;
}

export function describeRanking({ subject, best, pools, notes }: Ranking): string {
  const sections = pools.map((ranked, index) => {
    const route = ranked.eligible && ranked.route ? [`Route: ${ranked.route.description}.`] : [];
    const lines = [...ranked.reasons, ...route].flatMap((reason) => reason.split(/\n|(?<=\.) (?=[A-Z])/));
    return [`${index + 1}. ${ranked.pool}: ${headlineOf(ranked)}`, ...lines].join("\n   ");
  });
  const verdict = best === null ? `No pool can take ${subject}.` : `The best pool for ${subject} is ${best}.`;
  return [verdict, ...sections, ...(notes.length > 0 ? [notes.join("\n")] : [])].join("\n\n");
}
