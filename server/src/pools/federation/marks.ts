/** What the one view has found out about an ad travels in attributes of that ad, and so reaches JSON too. */
import { type ClassAd, Key } from "../../classad/ad";
import { literal } from "../../classad/ast";

const ATTRIBUTES = {
  /** Whose it is, where the pool that was asked is not the answer. */
  pool: "PoolkeeperPool",
  /** Of a schedd that flocks to the pool that was asked. */
  visitingFrom: "PoolkeeperVisitingFrom",
  sentBy: "PoolkeeperSentBy",
  runsIn: "PoolkeeperRunsIn",
  runsOn: "PoolkeeperRunsOn",
  runsAs: "PoolkeeperRunsAs",
  copyOf: "PoolkeeperCopyOf",
} as const;

export type Marks = Partial<Record<keyof typeof ATTRIBUTES, string>>;

/** Nearly every ad lacks them, which a key finds out fastest. */
const KEYS = Object.fromEntries(Object.entries(ATTRIBUTES).map(([mark, name]) => [mark, new Key(name)])) as Record<
  keyof Marks,
  Key
>;

export function withMarks(ad: ClassAd, marks: Marks): ClassAd {
  const keys = Object.keys(marks) as (keyof Marks)[];
  return ad.with(keys.flatMap((key) => (marks[key] === undefined ? [] : [[ATTRIBUTES[key], literal(marks[key])]])));
}

export function markOf(ad: ClassAd, key: keyof Marks): string | undefined {
  return ad.get(KEYS[key]) && ad.string(ATTRIBUTES[key]);
}
