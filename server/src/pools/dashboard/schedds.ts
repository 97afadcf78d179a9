import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { NO_SCHEDD } from "../all-jobs";
import { type AdSource, NotRecorded } from "../sources/source";

/** An answer, and why some schedds have no share in it. */
export interface Answer<Data> {
  readonly found: Data;
  readonly missing?: readonly string[];
}

/** Rejects if no schedd answers, since an empty list would say that there are no jobs. */
export async function askSchedds(
  source: Pick<AdSource, "scheddNames">,
  what: "queue" | "history",
  ask: (schedd: string) => Promise<readonly ClassAd[]>,
  signal: AbortSignal,
): Promise<Answer<ClassAd[]>> {
  const schedds = await source.scheddNames(signal);
  if (schedds.length === 0) throw new UserError(NO_SCHEDD);
  const missing: string[] = [];
  const queues = await Promise.all(
    schedds.map((schedd) =>
      ask(schedd).catch((error: unknown) => {
        // What a snapshot lacks is no fault of one schedd's.
        if (!(error instanceof UserError) || error instanceof NotRecorded) throw error;
        missing.push(`The ${what} of ${schedd} is missing. ${error.message}`);
        return [];
      }),
    ),
  );
  signal.throwIfAborted();
  if (missing.length === schedds.length) throw new UserError(missing.sort().join("\n"));
  return { found: queues.flat(), missing: missing.sort() };
}
