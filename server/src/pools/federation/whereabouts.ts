/** What one job's ad tells of its travels. An ordinary job has none of these attributes, so they cost it nothing. */
import { type ClassAd, Key } from "../../classad/ad";

export const WHEREABOUTS_ATTRIBUTES = [
  ...["RemotePool", "GridResource", "GridJobId"],
  ...["RoutedToJobId", "RoutedFromJobId", "SubmitterGlobalJobId"],
];

const KEYS = WHEREABOUTS_ATTRIBUTES.map((name) => new Key(name));
const JOB_ID = /^\d+\.\d+$/;

/** The next place that a job has gone to, or the last that a copy has come from. */
export interface Hop {
  readonly kind: "flock" | "route" | "condor-c";
  readonly collector?: string;
  /** Absent for the same schedd. */
  readonly schedd?: string;
  /** Of the job there. Absent if there is none: it has flocked, or has not been sent yet. */
  readonly id?: string;
}

/** Quick enough for every job of a large queue. */
export function mayHaveTravelled(ad: ClassAd): boolean {
  return KEYS.some((key) => ad.get(key) !== undefined);
}

/** Nothing for a job that stays in its pool. */
export function whereabouts(ad: ClassAd): Hop | undefined {
  const routed = ad.string("RoutedToJobId");
  if (routed && JOB_ID.test(routed)) return { kind: "route", id: routed };
  const grid = ad.string("GridJobId") ?? ad.string("GridResource");
  if (grid !== undefined) {
    const [type, schedd, collector, id = ""] = grid.trim().split(/\s+/);
    if (type?.toLowerCase() === "condor" && schedd)
      return { kind: "condor-c", schedd, collector, id: JOB_ID.test(id) ? id : undefined };
  }
  const collector = ad.string("RemotePool");
  return collector ? { kind: "flock", collector } : undefined;
}

/** The jobs that it may be a copy of. A copy of a copy inherits the first one's marks, so there can be two. */
export function originsOf(ad: ClassAd): (Hop & { readonly id: string })[] {
  const [sender, routed] = [ad.string("SubmitterGlobalJobId"), ad.string("RoutedFromJobId")];
  const [, schedd, id] = /^(.+)#(\d+\.\d+)#\d+$/.exec(sender ?? "") ?? [];
  return [
    ...(schedd && id ? [{ kind: "condor-c", schedd, id } as const] : []),
    ...(routed && JOB_ID.test(routed) ? [{ kind: "route", id: routed } as const] : []),
  ];
}
