import type { Release } from "../../catalog/release";
import { UserError } from "../../text/errors";
import { someOf } from "../../text/wording";
import { collectorAds } from "../../tools/condor-status";
import { type ToolHost, toolHost } from "../../tools/condor-own-host";
import { NO_SCHEDD } from "../all-jobs";
import { releaseOf } from "../model/version";
import type { Access } from "../pool";

export interface Schedd {
  readonly name: string;
  readonly host: string;
  /** Absent if its ad does not say. */
  readonly release?: Release;
  /** It only flocks to the pool. */
  readonly isVisitor?: boolean;
  /** Why its jobs may not be changed. */
  readonly refusal?: string;
}

export async function listSchedds({ runner, collector }: Access, signal?: AbortSignal): Promise<Schedd[]> {
  const attributes = ["Name", "Machine", "CondorVersion"];
  const ads = await runner.run(collectorAds(collector, "schedds", { attributes }), signal);
  const byName = new Map(ads.map((ad) => [ad.string("Name") ?? "", ad]));
  return [...byName].map(([name, ad]) => ({ name, host: ad.string("Machine") ?? name, release: releaseOf(ad) }));
}

/** The one that is named, else the pool's only one. Each schedd has a job 1.0 of its own, so this never guesses. */
export function chooseSchedd(schedds: readonly Schedd[], wanted: string | undefined): Schedd {
  if (schedds.length === 0) throw new UserError(NO_SCHEDD);
  // Most of a visitor's queue has nothing to do with this pool, so it must be named.
  const [resident, another] = schedds.filter(({ isVisitor }) => !isVisitor);
  if (wanted === undefined && resident && !another) return resident;
  const chosen = schedds.find(({ name }) => name.toLowerCase() === wanted?.toLowerCase());
  if (chosen) return chosen;
  const doubt = resident ? "The pool has several schedds." : "The pool has no schedd but those that flock to it.";
  const cause = wanted === undefined ? doubt : `The collector lists no schedd "${wanted}".`;
  throw new UserError(`${cause} Give --schedd one of: ${someOf(schedds.map(({ name }) => name))}.`);
}

/** Where the pool's tools run, and whether the schedd's files are theirs too. */
export async function locateTools(
  { runner }: Access,
  schedd: Schedd,
  signal?: AbortSignal,
): Promise<ToolHost & { readonly besideSchedd: boolean }> {
  const tools = await runner.run(toolHost(), signal);
  return { ...tools, besideSchedd: tools.host.toLowerCase() === schedd.host.toLowerCase() };
}
