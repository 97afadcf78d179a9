/** What the one view has found out about an ad travels in attributes of that ad, and so reaches JSON too. */
import { type ClassAd, Key } from "../../classad/ad";
import { literal } from "../../classad/ast";
import { UNDEFINED } from "../../classad/value";

const ATTRIBUTES = {
  /** Whose it is, where the pool that was asked is not the answer. */
  pool: "PoolkeeperPool",
  /** Of a schedd that flocks to the pool that was asked. */
  visitingFrom: "PoolkeeperVisitingFrom",
  /** Of a schedd whose totals were to be corrected for copies, and why they were not. */
  uncorrected: "PoolkeeperUncorrected",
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

const ALL_KEYS = Object.values(KEYS);

export function withMarks(ad: ClassAd, marks: Marks): ClassAd {
  const keys = Object.keys(marks) as (keyof Marks)[];
  return ad.with(keys.flatMap((key) => (marks[key] === undefined ? [] : [[ATTRIBUTES[key], literal(marks[key])]])));
}

/** A job's owner can write any attribute, and must not speak for us. */
export function withoutMarks(ad: ClassAd): ClassAd {
  if (!ALL_KEYS.some((key) => ad.get(key))) return ad;
  return ad.with(Object.values(ATTRIBUTES).flatMap((name) => (ad.lookup(name) ? [[name, literal(UNDEFINED)]] : [])));
}

export function markOf(ad: ClassAd, key: keyof Marks): string | undefined {
  return ad.get(KEYS[key]) && ad.string(ATTRIBUTES[key]);
}
