/** The jobs of the schedds that flock to the VM pool. Only a schedd's Submitter ads there show that it does, and for whom. */
import type { ClassAd } from "../../../classad/ad";
import { withoutDomain } from "../../../pools/explain/submitter";
import { limitTo } from "../../../pools/limit";
import { partition } from "../../../pools/model/group";
import type { Access } from "../../../pools/pool";
import { UserError } from "../../../text/errors";
import type { Note } from "../../duty";
import { accessTo } from "../../own-jobs";
import type { Fleet } from "../fleet";

const SCHEDDS_AT_ONCE = 8;
const ATTRIBUTES = ["MyType", "Name", "ScheddName", "IdleJobs", "RunningJobs", "ScheddsAreSubmitters"];

export interface Flocker {
  readonly schedd: string;
  readonly access: Access;
  /** How many idle jobs it offers the VM pool, by submitter in lower case, or by `EVERYONE`. It lags behind the queue. */
  readonly offered: ReadonlyMap<string, number>;
  readonly hasRunning: boolean;
}

/** For a schedd that advertises all its submitters as one. */
export const EVERYONE = "*";

export async function findFlockers({ pool, vmPool }: Fleet, signal?: AbortSignal): Promise<Flocker[]> {
  const constraint = 'MyType == "Submitter" && (IdleJobs > 0 || RunningJobs > 0)';
  const ads = await vmPool.source.users({ constraint, attributes: ATTRIBUTES }, signal);
  const atHome = new Set(ads.length > 0 ? await pool.source.scheddNames(signal) : []);
  return [...partition(ads, (ad) => ad.string("ScheddName") ?? "")].map(([schedd, own]) => ({
    schedd,
    // The VM pool's tools may run on its manager, which the schedds have no reason to trust.
    access: accessTo(atHome.has(schedd) ? pool : vmPool),
    offered: new Map(
      [...partition(own, submitterOf)].flatMap(([name, namesakes]) => {
        const idle = namesakes.reduce((sum, ad) => sum + (ad.number("IdleJobs") ?? 0), 0);
        return idle > 0 ? [[name, idle]] : [];
      }),
    ),
    hasRunning: own.some((ad) => (ad.number("RunningJobs") ?? 0) > 0),
  }));
}

/** One schedd that does not answer must not stop the guests for all the others. It becomes a note. */
export async function askEach<Asked extends Pick<Flocker, "schedd">, Answer>(
  flockers: readonly Asked[],
  ask: (flocker: Asked) => Promise<Answer[]>,
  signal?: AbortSignal,
): Promise<{ answers: Answer[]; gaps: Note[] }> {
  const limit = limitTo(SCHEDDS_AT_ONCE);
  const attempt = async (flocker: Asked) => {
    try {
      return { answers: await ask(flocker), gaps: [] };
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof UserError)) throw error;
      const message = `The jobs of ${flocker.schedd} cannot be seen, so they get no guests, and none is taken away. ${error.message}`;
      return { answers: [], gaps: [{ level: "warning", code: "schedd-unseen", message } as const] };
    }
  };
  const all = await Promise.all(flockers.map((flocker) => limit(() => attempt(flocker))));
  return { answers: all.flatMap(({ answers }) => answers), gaps: all.flatMap(({ gaps }) => gaps) };
}

function submitterOf(ad: ClassAd): string {
  return ad.boolean("ScheddsAreSubmitters") ? EVERYONE : withoutDomain(ad.string("Name") ?? "").toLowerCase();
}
