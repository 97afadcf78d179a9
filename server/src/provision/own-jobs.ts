import type { ClassAd } from "../classad/ad";
import { inHistory, inQueue } from "../pools/jobs/look-up";
import { listSchedds, type Schedd } from "../pools/jobs/schedds";
import { type Access, type Pool, whyReadOnly } from "../pools/pool";
import { UserError } from "../text/errors";
import { someOf } from "../text/wording";
import type { Batch } from "../tools/condor-act-on-jobs";
import { ToolError } from "../tools/tool-error";
import type { Duty, Note, Tag } from "./duty";
import { dutyName, isNewer, ownedBy, TAG_VERSION } from "./tags";

const MOST_FROM_HISTORY = 200;

/** Where a tag's jobs are. */
export interface Queue {
  readonly access: Access;
  readonly schedd: Schedd;
  readonly tag: Tag;
  /** Selects them, where they are not all the account's. */
  readonly constraint?: string;
}

export interface OwnJobs {
  readonly ours: readonly ClassAd[];
  /** Tagged by a later Poolkeeper. They count against the caps, and are never touched. */
  readonly newer: readonly ClassAd[];
}

export const NO_HISTORY: Note = {
  level: "warning",
  code: "no-history",
  message: "The schedd offers no history, so why jobs ended cannot be seen. Set HISTORY there.",
};

export function accessTo(pool: Pool): Access {
  if (pool.access) return pool.access;
  throw new UserError(whyReadOnly(pool));
}

/** The schedd that the settings name, else the pool's only one. */
export async function findQueue(duty: Pick<Duty, "tag" | "pool" | "schedd">, signal?: AbortSignal): Promise<Queue> {
  const { tag, pool, schedd: wanted } = duty;
  const access = accessTo(pool);
  const listed = await listSchedds(access, signal);
  const [schedd, other] = listed.filter(({ name }) => name.toLowerCase() === (wanted ?? name).toLowerCase());
  if (schedd && !other) return { access, schedd, tag };
  if (listed.length === 0) throw new UserError(`Pool ${pool.name} lists no schedd. Check that one is running.`);
  const cause = wanted === undefined ? "has several schedds" : `lists no schedd "${wanted}"`;
  const names = someOf(listed.map(({ name }) => name));
  throw new UserError(`Pool ${pool.name} ${cause}. In the settings, give ${dutyName(tag)} a "schedd" among: ${names}.`);
}

/** Those in the queue, in any state. Each ad also has its id and `JobStatus`. */
export async function ownJobs(queue: Queue, attributes: readonly string[], signal?: AbortSignal): Promise<OwnJobs> {
  const ads = [...(await inQueue(queue.access, searchFor(queue, attributes), signal)).values()];
  return { ours: ads.filter((ad) => !isNewer(ad)), newer: ads.filter(isNewer) };
}

/** The latest to have left the queue, newest first. Undefined where the schedd offers no history: see `NO_HISTORY`. */
export async function ownHistory(
  queue: Queue,
  attributes: readonly string[],
  signal?: AbortSignal,
  most = MOST_FROM_HISTORY,
): Promise<ClassAd[] | undefined> {
  const search = { ...searchFor(queue, attributes), expected: most };
  try {
    return [...(await inHistory(queue.access, search, signal)).values()].filter((ad) => !isNewer(ad));
  } catch (error) {
    if (error instanceof ToolError && error.message.startsWith("No history is offered")) return undefined;
    throw error;
  }
}

/** For a command that acts on these jobs, and whose outcomes call each by its id. */
export function batchOf({ access, schedd }: Pick<Queue, "access" | "schedd">, ids: readonly string[]): Batch {
  return { collector: access.collector, schedd: schedd.name, targets: new Map(ids.map((id) => [id, id])) };
}

function searchFor({ schedd, tag, constraint = ownedBy(tag) }: Queue, attributes: readonly string[]) {
  return { schedd: schedd.name, constraint, attributes: [TAG_VERSION, ...attributes] };
}
