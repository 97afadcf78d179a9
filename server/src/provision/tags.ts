/** How a duty's jobs are told from all others. The three names, and `Owner`, mean the same in every version. */
import type { ClassAd } from "../classad/ad";
import { unparseValue } from "../classad/unparse";
import { exactly } from "../pools/jobs/constraint";
import { parseJobName } from "../pools/jobs/ids";
import { KIND } from "../pools/model/tag-names";
import type { Tag } from "./duty";

const VERSION = 1;
export const NAME = "PoolkeeperName";
export const TAG_VERSION = "PoolkeeperTagVersion";

/** For a submit file. */
export function tagLines({ kind, name }: Tag): string[] {
  return [`MY.${KIND} = ${unparseValue(kind)}`, `MY.${NAME} = ${unparseValue(name)}`, `MY.${TAG_VERSION} = ${VERSION}`];
}

/** A constraint for the tag's jobs, of any version. Anyone can write a tag, but the schedd vouches for the owner. */
export function ownedBy({ kind, name, account }: Tag, owners: readonly string[] = [account]): string {
  const is = (attribute: string, value: string) => `${attribute} =?= ${unparseValue(value)}`;
  const [only, other] = owners;
  const list = `{${owners.map((owner) => unparseValue(owner)).join(", ")}}`;
  const owned = only !== undefined && other === undefined ? is("Owner", only) : `identicalMember(Owner, ${list})`;
  return [owned, is(KIND, kind), is(NAME, name)].join(" && ");
}

/** The ids of so many jobs fit on any command line. */
export const JOBS_A_COMMAND = 400;

/** A constraint for these jobs, which the schedd itself holds to the tag and the owner. */
export function ownAmong(tag: Tag, ids: readonly string[]): string {
  return `(${exactly(ids.map(parseJobName))}) && ${ownedBy(tag)}`;
}

/** A later Poolkeeper made it, so it counts against the caps, but is never touched. Needs `TAG_VERSION`. */
export function isNewer(ad: ClassAd): boolean {
  return (ad.number(TAG_VERSION) ?? VERSION) > VERSION;
}

/** What messages and the command line call a duty: "slurm/physics". */
export function dutyName({ kind, name }: Tag): string {
  return `${kind}/${name}`;
}
