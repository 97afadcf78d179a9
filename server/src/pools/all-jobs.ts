import type { ClassAd } from "../classad/ad";
import { UserError } from "../text/errors";
import type { Selection } from "../tools/arguments";
import type { OwnSource } from "./federation/own-source";
import type { AdSource } from "./sources/source";

/** A collector that forwards only slots lists no schedd while jobs run, so none is not the same as no jobs. */
export const NO_SCHEDD = "The collector lists no schedd, so no queue can be read. Check that one reports to it.";

export interface AllJobs {
  readonly queues: readonly { readonly schedd: string; readonly ads: readonly ClassAd[] }[];
  readonly failures: readonly { readonly schedd: string; readonly message: string }[];
}

/** Unlike `allJobs`, it takes it for no fault if every schedd that is listed is another pool's. */
export async function ownJobs(source: OwnSource, selection: Selection, signal?: AbortSignal): Promise<AllJobs> {
  const listed = await source.schedds(signal);
  const shown = listed.filter((listing) => source.shows(listing)).map(({ name }) => name);
  if (listed.length > 0 && shown.length === 0) return { queues: [], failures: [] };
  return askEach(shown, (schedd) => source.jobs(schedd, selection, signal), signal);
}

export async function allJobs(source: AdSource, selection: Selection, signal?: AbortSignal): Promise<AllJobs> {
  return askEach(await source.scheddNames(signal), (schedd) => source.jobs(schedd, selection, signal), signal);
}

/** The latest `limit` jobs to have left each queue, or the one of `schedd`. */
export async function allHistory(
  source: AdSource,
  selection: Selection,
  { limit, schedd }: { readonly limit: number; readonly schedd?: string },
  signal?: AbortSignal,
): Promise<AllJobs> {
  const listed = await source.scheddNames(signal);
  const chosen = listed.filter((name) => name.toLowerCase() === (schedd ?? name).toLowerCase());
  if (chosen.length === 0 && listed.length > 0) {
    throw new UserError(`The pool has no schedd "${schedd ?? ""}". Give one of: ${listed.join(", ")}.`);
  }
  return askEach(chosen, (name) => source.history(name, selection, limit, signal), signal);
}

/** A schedd that fails does not cost the others' answers. */
async function askEach(
  schedds: readonly string[],
  ask: (schedd: string) => Promise<readonly ClassAd[]>,
  signal?: AbortSignal,
): Promise<AllJobs> {
  if (schedds.length === 0) throw new UserError(NO_SCHEDD);
  const answers = await Promise.all(
    schedds.map(async (schedd) => {
      try {
        return { schedd, ads: await ask(schedd) };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return { schedd, message: error.message };
      }
    }),
  );
  signal?.throwIfAborted();
  return {
    queues: answers.filter((answer) => answer.ads !== undefined),
    failures: answers.filter((answer) => answer.message !== undefined),
  };
}
