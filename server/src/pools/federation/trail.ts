/** From jobs to their copies and back, with one query for each schedd on the way. */
import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { atLeast } from "../jobs/constraint";
import { idOf, parseJobName, printId } from "../jobs/ids";
import { partition } from "../model/group";
import type { Pool } from "../pool";
import { nameFor } from "./addresses";
import { belongsTo, findSchedd } from "./belongs-to";
import { glance, readerOf } from "./neighbours";
import { type Hop, originsOf, whereabouts, WHEREABOUTS_ATTRIBUTES } from "./whereabouts";

/** Routed, sent, routed again on arrival, and sent again. More is a circle. */
const MOST_HOPS = 4;
const ATTRIBUTES = ["ClusterId", "ProcId", "JobStatus", "RemoteHost", ...WHEREABOUTS_ATTRIBUTES];

export interface Queue {
  /** The pool through which it is asked. */
  readonly pool: Pool;
  readonly schedd: string;
}

export interface Copy {
  /** Absent if no pool of the settings has its schedd. */
  readonly pool: Pool | undefined;
  readonly schedd: string;
  readonly id: string;
}

/** Where a job has got to, as far as can be seen. */
export interface Trail {
  /** How it left. */
  readonly kind: Hop["kind"];
  /** Absent for a routed job that is not known to have left its pool. */
  readonly runsIn?: string;
  readonly slot?: string;
  /** The last that is known of. */
  readonly copy?: Copy;
}

/** By id. Nothing if the schedd does not answer. */
export function glanceAtJobs(queue: Queue, ids: readonly string[], signal?: AbortSignal) {
  return glance(queue.pool, queue.schedd, (soon) => jobsIn(queue, ids, soon), signal);
}

/** The router's copy is in the queue that has just answered. That may be busy with our own queries, but is not cut off. */
function lookAlong(kind: Hop["kind"], queue: Queue, ids: readonly string[], signal?: AbortSignal) {
  if (kind !== "route") return glanceAtJobs(queue, ids, signal);
  return jobsIn(queue, ids, signal).catch((error: unknown) => {
    if (error instanceof UserError && !signal?.aborted) return undefined;
    throw error;
  });
}

async function jobsIn({ pool, schedd }: Queue, ids: readonly string[], signal?: AbortSignal) {
  const selection = { constraint: atLeast(ids.map(parseJobName)), attributes: ATTRIBUTES };
  const ads = await readerOf(pool).source.jobs(schedd, selection, signal);
  return new Map(ads.map((ad) => [printId(idOf(ad)), ad]));
}

/** For those of the jobs that are away. */
export async function trailsOf(queue: Queue, ads: readonly ClassAd[], signal?: AbortSignal, hopsLeft = MOST_HOPS) {
  const trails = new Map<ClassAd, Trail>();
  const away = ads.flatMap((ad) => {
    const hop = whereabouts(ad);
    return hop ? { ad, hop } : [];
  });
  const ways = partition(away, ({ hop }) => `${hop.kind} ${hop.collector} ${hop.schedd}`);
  await Promise.all(
    [...ways.values()].map(async (jobs) => {
      const { kind, schedd = queue.schedd } = jobs[0].hop;
      const { pool, name } = await destinationOf(queue, jobs[0].hop, signal);
      const ids = jobs.flatMap(({ hop }) => hop.id ?? []);
      const next = pool && ids.length > 0 && hopsLeft > 0 ? { pool, schedd } : undefined;
      const copies = next && (await lookAlong(kind, next, ids, signal));
      const onward = next && copies && (await trailsOf(next, [...copies.values()], signal, hopsLeft - 1));
      for (const { ad, hop } of jobs) {
        const found = copies?.get(hop.id ?? "");
        const copy = found && originsOf(found).some(({ id }) => id === printId(idOf(ad))) ? found : undefined;
        const further = copy && onward?.get(copy);
        // A job that is there but knows nothing of this one is somebody else's.
        const id = found && !copy ? undefined : hop.id;
        trails.set(ad, {
          kind,
          runsIn: further?.runsIn ?? name,
          slot: further?.slot ?? (copy ?? ad).string("RemoteHost"),
          copy: further?.copy ?? (id === undefined ? undefined : { pool, schedd, id }),
        });
      }
    }),
  );
  return trails;
}

async function destinationOf({ pool }: Queue, { kind, collector, schedd = "" }: Hop, signal?: AbortSignal) {
  if (kind === "route") return { pool, name: undefined };
  if (kind === "flock") return { name: (await belongsTo(pool, collector, signal))?.name ?? nameFor(collector) };
  return (await findSchedd(pool, schedd, collector, signal)) ?? { name: nameFor(collector ?? schedd) };
}

/** For those of the jobs that are copies, where the original could be seen, and still knows of the copy. */
export async function originalsOf(queue: Queue, ads: readonly ClassAd[], signal?: AbortSignal) {
  return (await traceBack(queue, ads, signal, MOST_HOPS)).originals;
}

/** Anyone can write these attributes. Jobs that name each other in a circle have no original, and must not hide each other. */
async function traceBack(queue: Queue, ads: readonly ClassAd[], signal: AbortSignal | undefined, hopsLeft: number) {
  const originals = new Map<ClassAd, Copy & Queue>();
  const endless = new Set<ClassAd>();
  const claims = ads.flatMap((ad) => originsOf(ad).map((origin) => ({ ad, origin })));
  await Promise.all(
    [...partition(claims, ({ origin }) => origin.schedd ?? "").values()].map(async (copies) => {
      const { kind, schedd = queue.schedd } = copies[0].origin;
      const pool = kind === "route" ? queue.pool : (await findSchedd(queue.pool, schedd, undefined, signal))?.pool;
      if (!pool) return;
      const ids = copies.map(({ origin }) => origin.id);
      const found = await lookAlong(kind, { pool, schedd }, ids, signal);
      const owned = copies.flatMap(({ ad, origin: { id } }) => {
        const original = found?.get(id);
        const hop = original && whereabouts(original);
        return original && hop?.kind === kind && hop.id === printId(idOf(ad)) ? { ad, id, original } : [];
      });
      const owners = owned.map(({ original }) => original);
      const before = hopsLeft > 0 && (await traceBack({ pool, schedd }, owners, signal, hopsLeft - 1));
      for (const { ad, id, original } of owned) {
        if (!before || before.endless.has(original)) endless.add(ad);
        else originals.set(ad, { pool, schedd, id });
      }
    }),
  );
  return { originals, endless };
}

export function printCopy({ schedd, id }: Copy): string {
  return `${schedd}#${id}`;
}
