import type { LinkSettings } from "../settings/links";
import { SCHEDD_TYPE } from "../sources/ad-types";
import { collectorFor, unseen } from "./checks/check";
import type { End } from "./end";
import { scheddAimedAt } from "./grid-resource";
import type { Link } from "./link";
import { isSameName, nameOf } from "./listing";

type Trace = Pick<LinkSettings, "kind" | "schedd" | "remoteSchedd">;

/** The links from one pool to another that their ads show, and `declared` lacks. None if either cannot be read. */
export async function discoverLinks(from: End, to: End, declared: readonly Link[]): Promise<Link[]> {
  const between = declared.filter((link) => link.from === from.pool && link.to === to.pool);
  const agrees = (given: string | undefined, seen: string | undefined) => isSameName(given ?? seen, seen);
  const isDeclared = ({ kind, schedd, remoteSchedd }: Trace) =>
    between.some(
      (link) =>
        // A job can be sent by hand wherever a route leads.
        (link.kind === kind || (link.kind === "route" && kind === "condor-c")) &&
        agrees(link.schedd, schedd) &&
        agrees(link.remoteSchedd, remoteSchedd),
    );
  const traces = new Map((await tracesOf(from, to).catch(asNone)).map((trace) => [JSON.stringify(trace), trace]));
  const names = new Set(declared.map(({ name }) => name));
  return [...traces.values()]
    .filter((trace) => !isDeclared(trace))
    .map((trace) => {
      const stem = `${from.name}-${trace.kind}-${to.name}`;
      let name = stem;
      for (let number = 2; names.has(name); number++) name = `${stem}-${number}`;
      names.add(name);
      return { ...trace, name, from: from.pool, to: to.pool, declared: false };
    });
}

async function tracesOf(from: End, to: End): Promise<Trace[]> {
  const [source, target] = await Promise.all([from.listing(), to.listing()]);
  // Two entries of the settings can be one pool.
  if (target.isNamedIn(await collectorFor(to, from)) || source.isNamedIn(await collectorFor(from, to))) return [];
  const guests = (type: string) => target.ofType(type).filter((ad) => source.owns(ad) && !target.owns(ad));
  // A meta collector is also passed the schedds that flock to its members, so those say nothing there.
  const isMeta = to.pool.settings.meta === true || target.slots.length < target.ofType("Machine").length;
  const forwarded: Trace[] = guests("Machine").length > 0 ? [{ kind: "forward" }] : [];
  const flocking = (isMeta ? [] : guests(SCHEDD_TYPE)).map((ad): Trace => ({ kind: "flock", schedd: nameOf(ad) }));
  const sent = source.schedds.map(nameOf).map(async (schedd) =>
    (await from.gridJobs(schedd).catch(asNone)).flatMap((job): Trace[] => {
      const remoteSchedd = scheddAimedAt(job.string("GridResource"), target);
      const kind = job.string("RouteName") === undefined ? "condor-c" : "route";
      return remoteSchedd === undefined ? [] : [{ kind, schedd, remoteSchedd }];
    }),
  );
  return [...forwarded, ...flocking, ...(await Promise.all(sent)).flat()];
}

/** What cannot be read shows no link. A cancellation, or a fault of our own, is thrown on. */
function asNone(error: unknown): never[] {
  unseen(error);
  return [];
}
