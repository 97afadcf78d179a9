import type { ClassAd } from "../../classad/ad";
import { scheddHistory } from "../../tools/condor-history";
import { scheddJobs } from "../../tools/condor-q";
import type { Access } from "../pool";
import { idOf, printId } from "./ids";

/** By `CLUSTER.PROC`. */
export type JobAds = ReadonlyMap<string, ClassAd>;

export interface Search {
  readonly schedd: string;
  readonly constraint: string;
  readonly attributes: readonly string[];
  /** How many jobs are looked for, if that is known. */
  readonly expected?: number;
}

/** So many jobs earn a query one more deadline. */
const JOBS_A_DEADLINE = 10_000;

export async function inQueue({ runner, collector }: Access, search: Search, signal?: AbortSignal): Promise<JobAds> {
  const call = scheddJobs(collector, search.schedd, selectionOf(search));
  const patience = 1 + Math.floor((search.expected ?? 0) / JOBS_A_DEADLINE);
  return indexed(await runner.run({ ...call, patience }, signal));
}

/** The schedd reads its history from the end, and stops once it has found as many as are expected. */
export async function inHistory({ runner, collector }: Access, search: Search, signal?: AbortSignal): Promise<JobAds> {
  const call = scheddHistory(collector, search.schedd, selectionOf(search), search.expected ?? 1);
  return indexed(await runner.run(call, signal));
}

function selectionOf({ constraint, attributes }: Search) {
  return { constraint, attributes: [...new Set(["ClusterId", "ProcId", "JobStatus", ...attributes])] };
}

function indexed(ads: readonly ClassAd[]): JobAds {
  return new Map(ads.map((ad) => [printId(idOf(ad)), ad]));
}
