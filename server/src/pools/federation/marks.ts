/** What the one view has found out about an ad travels in attributes of that ad, and so reaches JSON too. */
import type { ClassAd } from "../../classad/ad";
import { literal } from "../../classad/ast";

const ATTRIBUTES = {
  /** Whose it is, where the pool that was asked is not the answer. */
  pool: "PoolkeeperPool",
  /** Of a schedd or a job of another pool, that has come to this one. */
  visitingFrom: "PoolkeeperVisitingFrom",
  sentBy: "PoolkeeperSentBy",
  runsIn: "PoolkeeperRunsIn",
  runsOn: "PoolkeeperRunsOn",
  runsAs: "PoolkeeperRunsAs",
  copyOf: "PoolkeeperCopyOf",
} as const;

export type Marks = Partial<Record<keyof typeof ATTRIBUTES, string>>;

export function withMarks(ad: ClassAd, marks: Marks): ClassAd {
  const keys = Object.keys(marks) as (keyof Marks)[];
  return ad.with(keys.flatMap((key) => (marks[key] === undefined ? [] : [[ATTRIBUTES[key], literal(marks[key])]])));
}

export function markOf(ad: ClassAd, key: keyof Marks): string | undefined {
  return ad.string(ATTRIBUTES[key]);
}
