import type { ClassAd } from "../classad/ad";
import { UserError } from "../text/errors";
import type { Selection } from "../tools/arguments";
import type { AdSource } from "./sources/source";

/** A collector that forwards only slots lists no schedd while jobs run, so none is not the same as no jobs. */
export const NO_SCHEDD = "The collector lists no schedd, so no queue can be read. Check that one reports to it.";

export interface AllJobs {
  readonly queues: readonly { readonly schedd: string; readonly ads: readonly ClassAd[] }[];
  readonly failures: readonly { readonly schedd: string; readonly message: string }[];
}

/** Asks every schedd. One that fails does not cost the others' answers. */
export async function allJobs(source: AdSource, selection: Selection, signal?: AbortSignal): Promise<AllJobs> {
  const schedds = await source.scheddNames(signal);
  if (schedds.length === 0) throw new UserError(NO_SCHEDD);
  const answers = await Promise.all(
    schedds.map(async (schedd) => {
      try {
        return { schedd, ads: await source.jobs(schedd, selection, signal) };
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
