import type { ClassAd } from "../../../classad/ad";
import { UserError } from "../../../text/errors";
import { someOf } from "../../../text/wording";
import { failure } from "../../doctor/check";
import { collectorFailed } from "../../doctor/collector";
import { means } from "../../federation/roster";
import type { End } from "../end";
import type { LinkCheck } from "../health";
import type { Link } from "../link";
import { isSameName, type Listing, nameOf } from "../listing";

/** Gives its checks in the order of a job's way, so that those made before an obstacle are kept. */
export type Checker = (link: Link, from: End, to: End) => AsyncIterable<LinkCheck>;

/** Ends a link's checks, since nothing beyond it can be seen. */
export class Obstacle extends UserError {
  constructor(readonly check: LinkCheck) {
    super([check.message, check.cure].filter(Boolean).join(" "));
  }
}

export const ok = (message: string): LinkCheck => ({ result: "ok", message });

/** The check that an error stands for. A cancellation, or a fault of our own, is thrown on. */
export function unseen(error: unknown): LinkCheck {
  if (error instanceof Obstacle) return error.check;
  const { message, cure, detail } = failure("rights", error);
  return { result: "unknown", cause: "cannot-see", message, cure, detail };
}

/** That Poolkeeper cannot read a pool does not show that the other pool cannot reach it. */
export async function listingOf(end: End): Promise<Listing> {
  try {
    return await end.listing();
  } catch (error) {
    const { message, cure, detail } = collectorFailed(end.access, error);
    const cannot = `Pool ${end.name} cannot be read. ${message}`;
    throw new Obstacle({ result: "unknown", cause: "pool-unreachable", message: cannot, cure, detail });
  }
}

/** What the tools and jobs of `from` call the collector of `to`. On another host, `localhost` would be their own. */
export async function collectorFor(from: End, to: End): Promise<string | undefined> {
  const { collector } = to.access;
  return means(from.pool, collector, to.pool, collector) ? collector : (await listingOf(to)).ownAddress;
}

/** The pool's own schedd that a link names in `field`, else its only one. */
export async function scheddOf(end: End, link: Link, field: "schedd" | "remoteSchedd"): Promise<ClassAd> {
  const { schedds } = await listingOf(end);
  const wanted = link[field];
  const [found, ...others] = schedds.filter((ad) => wanted === undefined || isSameName(nameOf(ad), wanted));
  if (found && others.length === 0) return found;
  const choose = `Give the link a "${field}", one of: ${someOf(schedds.map(nameOf))}.`;
  if (found) {
    const message = `Pool ${end.name} has several schedds, and the link does not say which it uses.`;
    throw new Obstacle({ result: "unknown", cause: "no-schedd", message, cure: choose });
  }
  throw new Obstacle({
    result: "failed",
    cause: "no-schedd",
    message: `Pool ${end.name} lists no schedd${wanted === undefined ? "" : ` "${wanted}"`} of its own.`,
    cure: `Check that condor_schedd runs there, and reports to that pool's collector.${schedds.length > 0 ? ` ${choose}` : ""}`,
  });
}
