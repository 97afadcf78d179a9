import type { LinkFigures, LinkSurvey } from "../../../pools/dashboard/link-figures";
import { diagramOf } from "../../../pools/dashboard/panels/diagram";
import type { PoolFigures } from "../../../pools/dashboard/pool-figures";
import { checkLinks } from "../../../pools/links/check-links";
import { loadLinks } from "../../../pools/links/link";
import type { Pool } from "../../../pools/pool";
import { UserError } from "../../../text/errors";
import { table } from "../../output";

/** Links that cannot be checked do not cost the other figures. */
export async function surveyLinks(
  file: string | undefined,
  pools: readonly Pool[],
  signal: AbortSignal,
): Promise<LinkSurvey> {
  try {
    const declared = loadLinks(file, pools);
    return { declared, reports: await checkLinks(declared, pools, signal) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { declared: [], reports: [], failure: error.message };
  }
}

/** The diagram as two tables, and then the causes and cures. */
export function describeDiagram(byPool: readonly PoolFigures[], linkFigures: readonly LinkFigures[] | null): string {
  const { summary, pools, links } = diagramOf(byPool, linkFigures);
  const poolRows = pools.map(({ name, status, use = "", jobs = "", role = "" }) => [name, status, use, jobs, role]);
  const linkRows = links.map(({ name, from, to, kind, status, jobs = "" }) => [
    name,
    `${from} -> ${to}`,
    kind,
    status,
    jobs,
  ]);
  const troubles = links.flatMap(({ name, troubles: own }) =>
    own.map(({ cause, cure }) => `${name}: ${cause}${cure === undefined ? "" : `\n  Cure: ${cure}`}`),
  );
  return [
    `POOLS AND LINKS\n${summary}\n${table(["Pool", "Health", "Use", "Jobs", ""], poolRows)}`,
    links.length > 0 ? table(["Link", "Direction", "Kind", "Health", "Jobs"], linkRows) : "",
    troubles.join("\n"),
  ]
    .filter((part) => part !== "")
    .join("\n\n");
}
