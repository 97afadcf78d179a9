import { UsageError } from "../../text/errors";
import { someOf } from "../../text/wording";
import type { Pool } from "../pool";
import { checkLinks } from "./check-links";
import type { LinkReport } from "./health";
import type { Link } from "./link";

/** The reports on the links that are named, else on all. Other pools are read only if a name is not declared. */
export async function checkNamedLinks(
  names: readonly string[],
  links: readonly Link[],
  pools: readonly Pool[],
  signal?: AbortSignal,
): Promise<LinkReport[]> {
  if (names.length === 0) return checkLinks(links, pools, signal);
  const named = links.filter(({ name }) => names.includes(name));
  if (named.length === new Set(names).size) return checkLinks(named, [], signal);
  const reports = await checkLinks(links, pools, signal);
  const known = reports.map(({ link }) => link.name);
  const odd = names.find((name) => !known.includes(name));
  if (odd === undefined) return reports.filter(({ link }) => names.includes(link.name));
  const cure = known.length > 0 ? `Give one of: ${someOf(known)}.` : 'Declare it in the settings, under "links".';
  throw new UsageError(`There is no link "${odd}". ${cure}`);
}
