import type { Pool } from "../pool";
import { type Checker, unseen } from "./checks/check";
import { checkCondorC } from "./checks/condor-c";
import { checkFlock } from "./checks/flock";
import { checkForward } from "./checks/forward";
import { checkRoute } from "./checks/route";
import { discoverLinks } from "./discover";
import { type End, endsFor } from "./end";
import { judgeLink, type LinkCheck, type LinkReport } from "./health";
import type { Link } from "./link";

const CHECKERS: Record<Link["kind"], Checker> = {
  flock: checkFlock,
  "condor-c": checkCondorC,
  route: checkRoute,
  forward: checkForward,
};

/**
 * Only reads. One report for each link, in order, and then for those that the ads of `pools` reveal.
 * `onReport` gets each as soon as it is made, so a pool that is cut off delays only its own links.
 */
export async function checkLinks(
  links: readonly Link[],
  pools: readonly Pool[],
  signal?: AbortSignal,
  onReport?: (report: LinkReport) => void,
): Promise<LinkReport[]> {
  const endOf = endsFor(signal);
  const check = async (link: Link) => {
    const report = judgeLink(link, await checksOf(link, endOf));
    signal?.throwIfAborted();
    onReport?.(report);
    return report;
  };
  const ends = pools.filter(({ access }) => access).map(endOf);
  const pairs = ends.flatMap((from) => ends.filter((to) => to !== from).map((to) => [from, to] as const));
  const revealed = pairs.map(async ([from, to]) => Promise.all((await discoverLinks(from, to, links)).map(check)));
  try {
    return (await Promise.all([Promise.all(links.map(check)), ...revealed])).flat();
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  }
}

async function checksOf(link: Link, endOf: (pool: Pool) => End): Promise<LinkCheck[]> {
  const checks = [];
  try {
    for await (const check of CHECKERS[link.kind](link, endOf(link.from), endOf(link.to))) checks.push(check);
  } catch (error) {
    checks.push(unseen(error));
  }
  return checks;
}
