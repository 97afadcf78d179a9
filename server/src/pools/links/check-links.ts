import { diagnose } from "../doctor/diagnose";
import type { Pool } from "../pool";
import { judgeLink, type LinkCheck, type LinkReport } from "./health";
import type { Link } from "./link";

/** Only reads. One report for each link, in order, and then for those that the ads of `pools` reveal. */
export async function checkLinks(
  links: readonly Link[],
  pools: readonly Pool[],
  signal?: AbortSignal,
): Promise<LinkReport[]> {
  const diagnoses = new Map(pools.map((pool) => [pool, diagnose(pool, signal)]));
  return Promise.all(
    links.map(async (link) => {
      const ends = await Promise.all([link.from, link.to].flatMap((pool) => diagnoses.get(pool) ?? []));
      const failures = ends.flatMap(({ checks }) => checks).filter(({ result }) => result === "failed");
      const checks = failures.map(({ message, cure }): LinkCheck => ({ result: "unknown", message, cure }));
      return judgeLink(link, checks);
    }),
  );
}
