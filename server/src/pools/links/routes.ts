/** The routes that a running job router has. */
import type { ClassAd } from "../../classad/ad";
import { someOf } from "../../text/wording";
import { isAskable } from "../../tools/condor-config-val";
import { ToolError } from "../../tools/tool-error";
import { routeName } from "../settings/links";
import { listingOf, Obstacle } from "./checks/check";
import type { End } from "./end";
import { scheddAimedAt } from "./grid-resource";
import type { Link } from "./link";
import { isSameName, itemsOf, nameOf, ROUTER_TYPE } from "./listing";

export interface Route {
  readonly name: string;
  /** Which jobs it takes. Absent if it takes all. */
  readonly requirements: string | undefined;
  readonly resource: string | undefined;
}

const NAMES = "JOB_ROUTER_ROUTE_NAMES";
const OLD_ROUTES = ["JOB_ROUTER_ENTRIES", "JOB_ROUTER_ENTRIES_FILE", "JOB_ROUTER_ENTRIES_CMD"];

/** The route that the link stands for: of those into its pool, the one with its name, else the first. */
export async function findRoute(link: Link, schedd: ClassAd, from: End, to: End) {
  const { routes, hasOld } = await readRoutes(schedd, from);
  const listing = await listingOf(to);
  const fitting = routes.flatMap((route) => {
    const remoteSchedd = scheddAimedAt(route.resource, listing);
    const fits = remoteSchedd !== undefined && isSameName(remoteSchedd, link.remoteSchedd ?? remoteSchedd);
    return fits ? [{ ...route, remoteSchedd }] : [];
  });
  const found = fitting.find(({ name }) => isSameName(name, routeName(link.name))) ?? fitting[0];
  if (found) return found;
  const has = routes.length === 0 ? "" : ` It has: ${someOf(routes.map(({ name }) => name))}.`;
  const isUnclear = hasOld || routes.some(({ resource }) => resource === undefined);
  throw new Obstacle({
    result: isUnclear ? "unknown" : "failed",
    cause: "no-route",
    message: `The job router of ${nameOf(schedd)} has no route to pool ${to.name}${isUnclear ? " that can be read" : ""}.${has}`,
    cure: `Write one with "poolkeeper recipe routes", see that ${NAMES} lists it, and run condor_reconfig.`,
    detail: isUnclear
      ? "Routes in the old syntax, and those that compute their GridResource, are not read."
      : undefined,
  });
}

/** Asks the router, and not the schedd: only its answer shows that it runs, and what it has loaded. */
async function readRoutes(schedd: ClassAd, from: End): Promise<{ routes: Route[]; hasOld: boolean }> {
  const router = (await listingOf(from))
    .ofType(ROUTER_TYPE)
    .find((ad) => isSameName(ad.string("Machine"), schedd.string("Machine")));
  const knobs = await (router && from.knobs(router, [NAMES, ...OLD_ROUTES]).catch(unlessUnreachable));
  if (!router || !knobs) throw await noRouter(schedd, from);
  const names = itemsOf(knobs.get(NAMES)).filter(isAskable);
  const texts = await from.knobs(router, names.map(knobOf));
  const routes = names.flatMap((name) => {
    const text = texts.get(knobOf(name));
    return text === undefined ? [] : [parseRoute(name, text)];
  });
  return { routes, hasOld: OLD_ROUTES.some((name) => knobs.has(name)) };
}

export function parseRoute(name: string, text: string): Route {
  const lines = text.replace(/\\\n/g, " ");
  const last = (pattern: RegExp) => [...lines.matchAll(pattern)].at(-1)?.[1]?.trim();
  return {
    name,
    requirements: last(/^\s*REQUIREMENTS[ \t]+(?!=)(.+)$/gim),
    resource: last(/^\s*(?:SET[ \t]+GridResource[ \t]+|GridResource[ \t]*=[ \t]*)"?([^"\n]+)"?[ \t]*$/gim),
  };
}

async function noRouter(schedd: ClassAd, from: End): Promise<Obstacle> {
  const daemons = itemsOf((await from.knobs(schedd, ["DAEMON_LIST"])).get("DAEMON_LIST"));
  return new Obstacle({
    result: "failed",
    cause: "no-router",
    message: `No job router answers beside the schedd ${nameOf(schedd)}, so no job is routed.`,
    cure: daemons.some((daemon) => isSameName(daemon, "JOB_ROUTER"))
      ? 'It is in DAEMON_LIST. Start it with "condor_on -daemon JOB_ROUTER" on that host, and read the JobRouterLog.'
      : "Add JOB_ROUTER to DAEMON_LIST on that host, and run condor_reconfig there.",
  });
}

function unlessUnreachable(error: unknown): undefined {
  if (error instanceof ToolError && (error.kind === "unreachable" || error.kind === "timed-out")) return undefined;
  throw error;
}

const knobOf = (route: string) => `JOB_ROUTER_ROUTE_${route.toUpperCase()}`;
