/** How jobs get into a pool's own queue from where Poolkeeper runs. */
import type { Release } from "../../catalog/release";
import type { Submitter } from "../../submit/job-ad/submitter";
import { UserError } from "../../text/errors";
import { submitPlatform } from "../../tools/condor-own-host";
import { submit, submitterAt } from "../actions/jobs/submit";
import { rosterOf } from "../federation/roster";
import { chooseSchedd, listSchedds, locateTools, type Schedd } from "../jobs/schedds";
import { type Access, type Pool, whyReadOnly } from "../pool";

/** A large pool may have hundreds of schedds, and a user has an account on few. */
const MOST_TRIED = 4;

export interface Entry {
  readonly pool: Pool;
  readonly access: Access;
  readonly schedd: string;
  /** Whom the schedd takes the user for, as `name@domain`. */
  readonly identity: string | undefined;
  /** The schedd is on another host than the tools, so it is sent the files, and keeps the output. */
  readonly spooled: boolean;
  /** Of the host where the tools run. */
  readonly platform: Omit<Submitter, "owner">;
  readonly release: Release | undefined;
}

/** Throws why there is none. Without a name, it is the first schedd that lets the user in: the tools' own, if it does. */
export async function findEntry(pool: Pool, wanted: string | undefined, signal: AbortSignal): Promise<Entry> {
  const { access } = pool;
  const refusal = whyReadOnly(pool);
  if (refusal !== undefined || !access) throw new UserError(refusal ?? `Pool ${pool.name} is not live.`);
  const [lack] = (await access.runner.missing(submit.tools, signal)).values();
  if (lack !== undefined) throw new UserError(lack);

  // The collector also lists the schedds that only flock to it.
  const [listed, roster] = await Promise.all([listSchedds(access, signal), rosterOf(pool, [], signal)]);
  const schedds = listed.filter(({ name }) => roster.schedds.get(name)?.atHome);
  const [any] = schedds;
  if (!any) throw new UserError(`Pool ${pool.name} has no schedd of its own, so it has no queue to submit to.`);
  const [{ host, release }, platform] = await Promise.all([
    locateTools(access, any, signal),
    access.runner.run(submitPlatform(), signal),
  ]);
  const isAfar = (schedd: Schedd) => schedd.host.toLowerCase() !== host.toLowerCase();
  const nearestFirst = schedds.toSorted(
    (a, b) => Number(isAfar(a)) - Number(isAfar(b)) || a.name.localeCompare(b.name),
  );
  const candidates = wanted === undefined ? nearestFirst.slice(0, MOST_TRIED) : [chooseSchedd(schedds, wanted)];

  const refusals: string[] = [];
  for (const schedd of candidates) {
    try {
      const identity = await submitterAt(access, schedd.name, signal);
      return { pool, access, schedd: schedd.name, identity, spooled: isAfar(schedd), platform, release };
    } catch (error) {
      if (!(error instanceof UserError) || signal.aborted) throw error;
      refusals.push(error.message);
    }
  }
  if (wanted === undefined && schedds.length > MOST_TRIED) refusals.push("To try another schedd, give --schedd.");
  throw new UserError(refusals.join(" "));
}
